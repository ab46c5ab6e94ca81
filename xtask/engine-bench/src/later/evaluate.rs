//! Evaluates an expression with shortcuts, as a compiler would.

use bolero::generator::{ValueGenerator, produce};
use gridjudge_engine::Choices;
use proptest::prelude::*;

use crate::subject::Subject;

pub struct Evaluate;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// Division by a power of two of 16 or more is a shift, which rounds down.
    DivideByShift,
    /// There are eight registers, and no spill.
    EightRegisters,
    /// A branch less an equal branch is 0, even if it divides by zero.
    CancelsErrors,
    /// A constant operand of 32,768 is taken to fit in 16 bits.
    ShortImmediate,
}

/// The operator is add, subtract, multiply or divide.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i32),
    Apply(u8, Box<Term>, Box<Term>),
}

/// bolero's generator, with the same limit on depth as the others.
struct Terms(usize);

impl ValueGenerator for Terms {
    type Output = Term;

    fn generate<D: bolero::Driver>(&self, driver: &mut D) -> Option<Term> {
        if self.0 == 0 || !produce::<bool>().generate(driver)? {
            return produce().generate(driver).map(Term::Number);
        }
        let (operator, left, right) =
            (0..4_u8, Terms(self.0 - 1), Terms(self.0 - 1)).generate(driver)?;
        Some(Term::Apply(operator, Box::new(left), Box::new(right)))
    }
}

impl Subject for Evaluate {
    type Case = Term;
    type Answer = Option<i32>;
    type Bug = Bug;

    const NAME: &str = "evaluate";
    const BUGS: &[(Bug, usize)] = &[
        (Bug::DivideByShift, 3),
        (Bug::EightRegisters, 17),
        (Bug::CancelsErrors, 7),
        (Bug::ShortImmediate, 3),
    ];

    fn draw(from: &mut Choices) -> Term {
        let part = |from: &mut Choices| Box::new(Self::draw(from));
        from.recursive(
            12,
            |from| Term::Number(from.integer(i32::MIN..=i32::MAX)),
            |from| Term::Apply(from.index(4) as u8, part(from), part(from)),
        )
    }

    fn strategy() -> impl Strategy<Value = Term> {
        any::<i32>().prop_map(Term::Number).prop_recursive(12, 256, 2, |inner| {
            (0..4_u8, inner.clone(), inner).prop_map(|(operator, left, right)| {
                Term::Apply(operator, Box::new(left), Box::new(right))
            })
        })
    }

    fn generator() -> impl ValueGenerator<Output = Term> {
        Terms(12)
    }

    fn size(case: &Term) -> usize {
        match case {
            Term::Number(_) => 1,
            Term::Apply(_, left, right) => 1 + Self::size(left) + Self::size(right),
        }
    }

    fn reference(case: &Term) -> Option<i32> {
        match case {
            Term::Number(number) => Some(*number),
            Term::Apply(operator, left, right) => {
                apply(*operator, Self::reference(left)?, Self::reference(right)?)
            }
        }
    }

    fn fast(case: &Term, bug: Option<Bug>) -> Option<i32> {
        let mut registers = vec![0; if bug == Some(Bug::EightRegisters) { 8 } else { 16 }];
        run(case, &mut registers, bug).map(|()| registers[0])
    }
}

fn apply(operator: u8, left: i32, right: i32) -> Option<i32> {
    match operator {
        0 => Some(left.wrapping_add(right)),
        1 => Some(left.wrapping_sub(right)),
        2 => Some(left.wrapping_mul(right)),
        _ => left.checked_div(right),
    }
}

fn run(term: &Term, registers: &mut [i32], bug: Option<Bug>) -> Option<()> {
    registers[0] = match term {
        Term::Number(number) => *number,
        Term::Apply(1, left, right) if bug == Some(Bug::CancelsErrors) && left == right => 0,
        Term::Apply(operator, left, right) => {
            run(left, registers, bug)?;
            run(right, &mut registers[1..], bug)?;
            match (**right == Term::Number(registers[1]), registers[1], bug) {
                (true, by @ 16.., Some(Bug::DivideByShift))
                    if *operator == 3 && by.count_ones() == 1 =>
                {
                    registers[0] >> by.ilog2()
                }
                (true, by @ -32_768..=32_768, Some(Bug::ShortImmediate)) => {
                    apply(*operator, registers[0], (by as i16).into())?
                }
                (_, by, _) => apply(*operator, registers[0], by)?,
            }
        }
    };
    Some(())
}
