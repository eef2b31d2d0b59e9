//! Attributes of a game whose names a subclass is likely to want for itself.

use pyo3::prelude::*;

use super::state::This;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

// Unlike a property, this descriptor lets an instance of a subclass set its own value. A docstring of
// the class would hide that of each attribute.
#[pyclass(module = "ttt._ttt", frozen)]
pub struct Attribute {
    #[pyo3(get, name = "__doc__")]
    pub doc: &'static str,
    pub get: for<'py> fn(&This<'py>) -> Object<'py>,
}

#[pymethods]
impl Attribute {
    fn __get__<'py>(
        this: Bound<'py, Self>,
        game: Option<&This<'py>>,
        _class: &Bound<'py, PyAny>,
    ) -> Object<'py> {
        let get = this.get().get;
        game.map_or(Ok(this.into_any()), get)
    }
}
