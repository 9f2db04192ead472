//! The module `defilade._native`. Arrays cross as buffers and bytes, and all else as JSON, which the package types.

mod battle;
mod observation;
mod study;
mod terrain;

use std::ffi::OsString;
use std::fmt::Display;

use pyo3::prelude::*;

pyo3::create_exception!(
    defilade,
    Error,
    pyo3::exceptions::PyValueError,
    "Something that Defilade refuses, and why."
);

fn refused(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// With its advice.
fn mistaken(error: impl miette::Diagnostic) -> PyErr {
    refused(error.help().map_or(error.to_string(), |advice| format!("{error}; {advice}")))
}

fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refused)
}

fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(refused)
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(python: Python<'_>, words: Vec<OsString>) -> u8 {
    python.detach(|| defilade::main(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<Error>())?;
    module.add_class::<terrain::Map>()?;
    module.add_class::<battle::Fight>()?;
    module.add_class::<study::Field>()?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(study::experiment, module)?)
}
