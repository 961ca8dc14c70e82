//! Every example file in the manual is one that the commands accept.

use std::fs;

use crate::desk::Desk;

#[test]
fn the_manuals_examples_are_valid() {
    let desk = Desk::with(&[]);
    let mut checked = 0;
    for page in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let text = String::from_utf8_lossy(&fs::read(page.unwrap().path()).unwrap()).replace('\r', "");
        for example in text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            desk.write("example.toml", example);
            if example.contains("scenarios =") {
                populations::Job::load(desk.path("example.toml").to_str().unwrap()).unwrap();
            } else if example.contains("extends =") {
                desk.run("list --roster example.toml");
            } else if example.contains("theirs") {
                desk.run("fight example.toml --count 1 --backend cpu");
            } else {
                desk.run("export example.toml");
            }
            checked += 1;
        }
    }
    assert!(checked >= 10);
}
