//! What a caller has said of the rules, which may be only a part of them.

use alloc::{format, string::String};

use crate::rules::{Rules, Variant};

/// The longest side on which a whole line is the usual way to win.
pub(super) const WHOLE_LINE_SIDE: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Given {
    pub shape: Option<[usize; 2]>,
    pub k: Option<usize>,
    pub variant: Option<Variant>,
}

impl From<Rules> for Given {
    fn from(rules: Rules) -> Self {
        let shape = Some([rules.rows(), rules.cols()]);
        Self { shape, k: Some(rules.k()), variant: Some(rules.variant()) }
    }
}

impl Given {
    /// Adds what a text says of its own rules. The error says in words where the two disagree.
    pub fn with(self, own: Self) -> Result<Self, String> {
        fn differ<T: PartialEq>(own: Option<T>, given: Option<T>) -> Option<(T, T)> {
            own.zip(given).filter(|(own, given)| own != given)
        }
        if let Some(([rows, cols], [r, c])) = differ(own.shape, self.shape) {
            Err(format!("is for {rows}x{cols}, but the rules are for {r}x{c}"))
        } else if let Some((own, given)) = differ(own.variant, self.variant) {
            Err(format!("is {own}, but the rules are {given}"))
        } else if let Some((own, given)) = differ(own.k, self.k) {
            Err(format!("is for {own} in a row, but the rules are for {given}"))
        } else {
            let (shape, variant) = (own.shape.or(self.shape), own.variant.or(self.variant));
            Ok(Self { shape, k: own.k.or(self.k), variant })
        }
    }

    /// Whether `k` is known. Renju has only one.
    pub fn has_k(self) -> bool {
        self.k.is_some() || self.variant.is_some_and(|it| it.properties().has_fouls)
    }
}
