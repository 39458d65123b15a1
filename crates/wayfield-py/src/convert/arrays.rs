//! NumPy arrays in and out.

use std::sync::OnceLock;

use numpy::{
    Element, PyArray1, PyArray2, PyArrayDyn, PyUntypedArray,
    ndarray::Array2,
    npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE},
    prelude::*,
};
use pyo3::{prelude::*, sync::PyOnceLock};
use wayfield::{Cell, Grid, Layer};

use super::{about, invalid, mistyped};

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Cells<'py> = Bound<'py, PyArray2<i32>>;

/// Anything that NumPy takes for an array of real numbers. An array is not copied.
pub fn numeric<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = value.py();
    let array = match value.cast_exact::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) if is_masked(value)? => {
            return Err(invalid(format!("{name} has masked values: give them one with .filled()")));
        }
        Err(_) => {
            let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((value,));
            array
                .map_err(|error| about(py, format!("{name} is not a table"), error))?
                .cast_into()?
        }
    };
    match array.dtype().kind() {
        b'b' | b'i' | b'u' | b'f' | b'O' => Ok(array),
        _ => Err(mistyped(format!("{name} must hold real numbers, not {}", array.dtype()))),
    }
}

fn is_masked(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(value.is_instance_of::<PyUntypedArray>()
        && value.py().import("numpy.ma")?.call_method1("is_masked", (value,))?.is_truthy()?)
}

/// A shape as Python writes it.
pub fn shape_of(array: &Array<'_>) -> String {
    array.getattr("shape").map_or_else(|_| String::new(), |shape| shape.to_string())
}

/// Calls `read` with the values of `array` if they are of type `T` and lie row by row.
fn with_slice<T: Element, R>(array: &Array<'_>, read: impl FnOnce(&[T]) -> R) -> Option<R> {
    let typed = array.cast::<PyArrayDyn<T>>().ok().filter(|_| array.is_c_contiguous())?;
    typed.try_readonly().ok()?.as_slice().ok().map(read)
}

/// The values of `array`, row by row, whatever its type and strides.
pub fn numbers(name: &str, array: &Array<'_>) -> PyResult<Vec<f64>> {
    fn widened<T: Element + Copy + Into<f64>>(array: &Array<'_>) -> Option<Vec<f64>> {
        with_slice(array, |values: &[T]| values.iter().map(|&value| value.into()).collect())
    }
    if array.len() > Grid::MAX_CELLS {
        return Err(invalid(format!("{name} has more values than any map has cells")));
    }
    let direct = [widened::<f64>, widened::<f32>, widened::<i32>, widened::<u8>];
    if let Some(values) = direct.iter().find_map(|read| read(array)) {
        return Ok(values);
    }
    let copy = array.call_method1("astype", ("float64", "C"));
    let copy = copy.map_err(|error| about(array.py(), name, error))?;
    Ok(copy.cast::<PyArrayDyn<f64>>()?.to_vec()?)
}

pub fn pair(cell: Cell) -> [i32; 2] {
    [cell.x.into(), cell.y.into()]
}

/// An array with a row `[x, y]` for each cell.
pub fn from_cells<'py>(py: Python<'py>, cells: &[Cell]) -> Cells<'py> {
    from_pairs(py, cells.iter().map(|&cell| pair(cell)))
}

pub fn from_pairs<'py>(
    py: Python<'py>,
    pairs: impl ExactSizeIterator<Item = [i32; 2]>,
) -> Cells<'py> {
    let array = PyArray2::zeros(py, [pairs.len(), 2], false);
    // SAFETY: the array is new, so nothing else refers to its memory.
    let values = unsafe { array.as_slice_mut() }.expect("a new array is contiguous");
    values.as_chunks_mut().0.iter_mut().zip(pairs).for_each(|(row, pair)| *row = pair);
    array
}

/// An array indexed `[y, x]`, which takes over the layer's memory.
pub fn from_layer<'py, T: Element>(py: Python<'py>, layer: Layer<T>) -> Bound<'py, PyArray2<T>> {
    let shape = (layer.height().into(), layer.width().into());
    let table = Array2::from_shape_vec(shape, layer.into_values());
    table.expect("a layer has a value for each cell").into_pyarray(py)
}

pub fn from_values<'py, T: Element>(
    py: Python<'py>,
    values: impl IntoIterator<Item = T>,
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_iter(py, values)
}

/// Makes a new array read-only, so that writing to it fails rather than go unheeded.
pub fn read_only<T, D>(array: Bound<'_, numpy::PyArray<T, D>>) -> Bound<'_, PyAny> {
    // SAFETY: the pointer is to a live array, and NumPy allows clearing this flag at any time.
    unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags &= !NPY_ARRAY_WRITEABLE };
    array.into_any()
}

/// An array that is made when it is first asked for. It is read-only, since callers share it.
#[derive(Default)]
pub struct Lazy(OnceLock<Py<PyAny>>);

impl Lazy {
    pub fn get<'py, T: Element, D: numpy::ndarray::Dimension>(
        &self,
        py: Python<'py>,
        make: impl FnOnce() -> Bound<'py, numpy::PyArray<T, D>>,
    ) -> Bound<'py, PyAny> {
        if let Some(array) = self.0.get() {
            return array.bind(py).clone();
        }
        // Made outside the lock, since making it may give up the GIL.
        let array = read_only(make());
        self.0.get_or_init(|| array.unbind()).bind(py).clone()
    }
}
