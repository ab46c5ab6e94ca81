//! The numbers of names and axes, and sets of names.

pub(crate) type VarId = usize;
pub(crate) type AxisId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct VarSet(u128);

impl VarSet {
    pub(crate) const ALL: Self = Self(u128::MAX);

    pub(crate) fn has(self, var: VarId) -> bool {
        self.0 >> var & 1 == 1
    }

    pub(crate) fn with(self, var: VarId) -> Self {
        Self(self.0 | 1 << var)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = VarId> {
        let rest = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }
}

impl FromIterator<VarId> for VarSet {
    fn from_iter<I: IntoIterator<Item = VarId>>(vars: I) -> Self {
        vars.into_iter().fold(Self::default(), Self::with)
    }
}
