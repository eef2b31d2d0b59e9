//! The variants, with all that each one changes in one block.
//!
//! The rest of the crate asks for a property, and never compares a variant with another.

use core::fmt;
use core::str::FromStr;

/// Which lines win, and where a mark may go.
///
/// ```
/// assert_eq!("renju".parse(), Ok(ttt_core::Variant::Renju));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Variant {
    /// `k` or more marks in a line win.
    #[default]
    Plain,
    /// Only exactly `k` win, and play goes on after a longer run.
    Exact,
    /// Five in a row, where the side that begins is black. White wins with five or more, and black
    /// with exactly five. Short of that, black loses by an overline, two fours or two threes.
    Renju,
    /// As plain, but a mark rests on the last row or on another mark.
    Gravity,
}

pub(crate) struct Properties {
    /// Its name in arguments, saved games and links.
    pub name: &'static str,
    /// Whether a run of more than `k` wins, unless it is a foul.
    pub overline_wins: bool,
    /// Whether a mark rests on the last row or on another mark.
    pub has_gravity: bool,
    /// Whether black has renju's fouls. They are defined for `k` = 5, and need a `Position`.
    pub has_fouls: bool,
    /// Whether any free cell is legal, any full line wins, and a mark never hurts its owner. Then
    /// bitboards can stand in for the referee, and a search may take an idle move for a pass.
    pub is_plain: bool,
    /// Whether a side that has no fouls may answer on any free cell, as a pairing strategy needs.
    pub lets_pairing_stand: bool,
    /// A faster board whose own idea of a threat holds under these rules.
    pub specialist: Option<Specialist>,
    /// The words by which psq and SGF name five in a row under it. The first is the one written.
    pub record_names: &'static [&'static str],
    /// Gomocup's number for it, which a record may give in place of a name.
    pub record_number: Option<&'static str>,
    /// The rows, columns and `k` of a record that gives no size, if only one game is meant.
    pub usual: Option<[usize; 3]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Specialist {
    /// `search/engine/five/`: any free cell is legal, and only a run's length or a foul decides.
    Five,
    /// `search/gravity/`: marks fall, and any full line wins.
    Columns,
}

/// Makes the list of variants from the arms of the match, so that it can miss none.
macro_rules! blocks {
    ($($variant:ident => $block:expr,)*) => {
        impl Variant {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[inline(always)]
            pub(crate) const fn properties(self) -> Properties {
                match self {
                    $(Self::$variant => $block,)*
                }
            }
        }
    };
}

blocks! {
    Plain => Properties {
        name: "plain",
        overline_wins: true,
        has_gravity: false,
        has_fouls: false,
        is_plain: true,
        lets_pairing_stand: true,
        specialist: Some(Specialist::Five),
        record_names: &["Freestyle", "Free style"],
        record_number: Some("0"),
        usual: None,
    },
    Exact => Properties {
        name: "exact",
        overline_wins: false,
        has_gravity: false,
        has_fouls: false,
        is_plain: false,
        lets_pairing_stand: true,
        specialist: Some(Specialist::Five),
        record_names: &["Standard", "Exact"],
        record_number: Some("1"),
        usual: None,
    },
    Renju => Properties {
        name: "renju",
        overline_wins: true,
        has_gravity: false,
        has_fouls: true,
        is_plain: false,
        lets_pairing_stand: true,
        specialist: Some(Specialist::Five),
        // The later names are those of opening rules.
        record_names: &["Renju", "RIF", "Sakata", "Soosyrv", "Taraguchi", "Tarannikov", "Yamaguchi"],
        record_number: Some("4"),
        usual: Some([15, 15, 5]),
    },
    Gravity => Properties {
        name: "gravity",
        overline_wins: true,
        has_gravity: true,
        has_fouls: false,
        is_plain: false,
        lets_pairing_stand: false,
        specialist: Some(Specialist::Columns),
        record_names: &[],
        record_number: None,
        usual: Some([6, 7, 4]),
    },
}

impl Variant {
    /// `"plain"`, `"exact"`, `"renju"` or `"gravity"`.
    pub const fn name(self) -> &'static str {
        self.properties().name
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(name: &str) -> Result<Self, VariantError> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name).ok_or(VariantError)
    }
}

/// Text that names no variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct VariantError;

impl fmt::Display for VariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, between @ .., last] = Variant::ALL else { unreachable!() };
        write!(f, "variant must be '{first}'")?;
        between.iter().try_for_each(|variant| write!(f, ", '{variant}'"))?;
        write!(f, " or '{last}'")
    }
}
