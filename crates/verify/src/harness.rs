//! Cases for other people's harnesses.

use arbitrary::{Arbitrary, Unstructured};

use crate::{
    Cleaner, CleanerCase, Diagonal, DiagonalCase, Scope, Sudoku, SudokuCase, WarpRobot,
    WarpRobotCase, WarpRun, WarpRunCase, bytes,
};

macro_rules! arbitrary_cases {
    ($($case:ident of $problem:ident),+) => {$(
        /// A case inside the judge's limits. `arbitrary_take_rest` gives the one that
        /// [`Verifier::decode`](crate::Verifier::decode) does.
        impl<'a> Arbitrary<'a> for $case {
            fn arbitrary(data: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(bytes::case::<$problem>(data.arbitrary()?, Scope::Judge))
            }

            fn arbitrary_take_rest(data: Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(bytes::case::<$problem>(data.take_rest(), Scope::Judge))
            }
        }

        /// Cases inside the judge's limits, or with `any_with` in another [`Scope`]. They shrink to
        /// legal cases.
        #[cfg(feature = "proptest")]
        impl proptest::arbitrary::Arbitrary for $case {
            type Parameters = Scope;
            type Strategy = proptest::strategy::BoxedStrategy<Self>;

            fn arbitrary_with(scope: Scope) -> Self::Strategy {
                crate::strategy::cases::<$problem>(scope)
            }
        }
    )+};
}

arbitrary_cases!(
    CleanerCase of Cleaner,
    WarpRobotCase of WarpRobot,
    WarpRunCase of WarpRun,
    DiagonalCase of Diagonal,
    SudokuCase of Sudoku
);
