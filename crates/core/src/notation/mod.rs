//! Games as text.

mod board;
mod encoding;
mod error;
mod given;
#[cfg(feature = "json")]
mod json;
mod print;
mod read;
mod record;
#[cfg(feature = "serde")]
mod saved;
mod text;

pub use board::{BoardError, BoardReader};
pub use error::{FormatError, Place, ReadOption};
pub use read::{Form, Opened, ReadError, Reader, read, read_records};
pub use record::{Info, Record, RecordError, RecordFormat, RecordFormatError};
pub use record::{RecordReader, Records};
#[cfg(feature = "json")]
pub use saved::JsonError;
