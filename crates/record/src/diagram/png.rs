//! Diagrams as PNG.

use std::ops::RangeInclusive;

use aleator_base::{Result, refuse};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::Diagram;

/// A chunk's type and data, which say what made the file.
const SIGNATURE: &[u8] = b"tEXtSoftware\0Aleator diagram";
/// The end of the header, which is the first chunk of any PNG.
const HEADER_END: usize = 33;

impl Diagram {
    /// The widths that a picture may have, in pixels.
    #[doc(hidden)]
    pub const WIDTHS: RangeInclusive<u32> = 64..=4096;

    /// The picture as a PNG file that is `width` pixels wide, from 64 to 4,096. It needs the `cli`
    /// feature.
    pub fn to_png(&self, width: u32) -> Result<Vec<u8>> {
        if !Diagram::WIDTHS.contains(&width) {
            let (least, most) = Diagram::WIDTHS.into_inner();
            refuse!(Limit, "a picture's width must be from {least} to {most} pixels, not {width}");
        }
        let svg = self.to_svg_of_width(width);
        let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default())
            .expect("a diagram is valid SVG");
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height()).expect("the size is in range");
        // Rounding the height may leave a sliver that the picture does not cover.
        pixels.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        let mut png = pixels.encode_png().expect("writing to memory does not fail");
        png.splice(HEADER_END..HEADER_END, signature_chunk());
        Ok(png)
    }
}

fn signature_chunk() -> Vec<u8> {
    let length = (SIGNATURE.len() - b"tEXt".len()) as u32;
    [&length.to_be_bytes(), SIGNATURE, &crc32fast::hash(SIGNATURE).to_be_bytes()].concat()
}

pub(super) fn is_signed(file: &[u8]) -> bool {
    file.get(HEADER_END..).is_some_and(|rest| rest.starts_with(&signature_chunk()))
}
