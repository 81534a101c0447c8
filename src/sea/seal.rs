//! The wrapping of what is saved as bytes: a magic word, a 16-bit version, the body, and a 32-bit FNV-1a hash of all
//! before it. All is little-endian.

use crate::{Error, Result};

pub(crate) struct Seal {
    /// What an error calls the bytes, and what they should have been.
    pub name: &'static str,
    pub kind: &'static str,
    pub magic: &'static [u8],
    pub version: u16,
}

impl Seal {
    /// What comes before the body.
    pub fn start(&self) -> Vec<u8> {
        [self.magic, &self.version.to_le_bytes()].concat()
    }

    /// Adds what comes after it.
    pub fn close(mut bytes: Vec<u8>) -> Vec<u8> {
        bytes.extend(hash(&bytes).to_le_bytes());
        bytes
    }

    /// The body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8]> {
        let rest = bytes.strip_prefix(self.magic).ok_or_else(|| self.refuse(format!("it is not {}", self.kind)))?;
        let damaged = || self.refuse("it is damaged or cut short");
        let (&version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (version, own) = (u16::from_le_bytes(version), self.version);
        if version != own {
            return Err(self.refuse(format!("its format is version {version}, but this library reads version {own}")));
        }
        let (body, &stated) = rest.split_last_chunk().ok_or_else(damaged)?;
        let is_whole = u32::from_le_bytes(stated) == hash(&bytes[..bytes.len() - stated.len()]);
        is_whole.then_some(body).ok_or_else(damaged)
    }

    pub fn refuse(&self, problem: impl Into<String>) -> Error {
        Error::misuse(self.name, problem)
    }
}

fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
