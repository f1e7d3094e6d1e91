//! The binary embeds these folders, so a file added to one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=features");
    println!("cargo::rerun-if-changed=docs");
}
