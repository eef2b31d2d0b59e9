/* The floor for a Python move: a native method that takes its arguments and does nothing. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

static PyObject *zero;

static PyObject *move(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    return Py_NewRef(zero);
}

static PyMethodDef methods[] = {
    {"move", (PyCFunction)(void (*)(void))move, METH_FASTCALL | METH_KEYWORDS, NULL},
    {NULL},
};
static PyType_Slot slots[] = {{Py_tp_methods, methods}, {0, NULL}};
static PyType_Spec spec = {"floor.Empty", sizeof(PyObject), 0, Py_TPFLAGS_DEFAULT, slots};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "floor", NULL, -1};

PyMODINIT_FUNC PyInit_floor(void) {
    PyObject *module = PyModule_Create(&definition);
    zero = PyLong_FromLong(0);
    return module && PyModule_AddObject(module, "Empty", PyType_FromSpec(&spec)) == 0 ? module : NULL;
}
