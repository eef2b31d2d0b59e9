//! The committed header is what cbindgen writes. `make header` rewrites it.

use std::{env, fs};

#[test]
fn header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut expected = Vec::new();
    bindings.unwrap().write(&mut expected);

    let path = "../../include/ttt.h";
    if env::var_os("TTT_WRITE_HEADER").is_some() {
        fs::write(path, &expected).unwrap();
    }
    assert!(fs::read(path).unwrap() == expected, "ttt.h is out of date: run `make header`");
}
