//! The GLB container. The `gltf` crate reads one whole, and a mesh past the limit is refused from its JSON alone.

use std::io::{Read, Seek, SeekFrom};

use crate::assets::error::{Attempt, refuse};
use crate::assets::file;

pub const SIGNATURE: &[u8] = b"glTF";
pub const JSON: [u8; 4] = *b"JSON";
pub const BINARY: [u8; 4] = *b"BIN\0";

/// The first chunk of a kind.
pub fn chunk(mut reader: impl Read + Seek, wanted: [u8; 4]) -> Attempt<Vec<u8>> {
    let actual = reader.seek(SeekFrom::End(0))?;
    reader.rewind()?;
    let [signature, version, length] = words(&mut reader)?;
    let (version, length) = (u32::from_le_bytes(version), u64::from(u32::from_le_bytes(length)));
    if signature != SIGNATURE {
        refuse!("a buffer has no URI, which only a GLB file allows");
    } else if version != 2 {
        refuse!("it is GLB version {version}; export it as glTF 2.0");
    } else if actual < length {
        refuse!("the GLB file is cut short: it has {actual} of its {length} bytes");
    }
    while reader.stream_position()? < length {
        let [size, kind] = words(&mut reader)?;
        let size = u32::from_le_bytes(size);
        if kind == wanted {
            return file::read_all(reader.take(size.into()));
        }
        reader.seek_relative(size.into())?;
    }
    refuse!("the GLB file has no {} chunk", if wanted == JSON { "JSON" } else { "binary" })
}

fn words<const N: usize>(reader: &mut impl Read) -> Attempt<[[u8; 4]; N]> {
    let mut words = [[0; 4]; N];
    reader.read_exact(words.as_flattened_mut()).map_err(|_| "the GLB file is cut short")?;
    Ok(words)
}
