use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use gltf::json::{Index, Root, buffer, deserialize::from_value, root::Get};

use super::{embedded, glb, json, meshopt, nodes::Hierarchy};
use crate::assets::{
    Picture,
    error::{Attempt, refuse},
    file,
    mesh::locate::locate,
    picture::{Content, decode_picture},
};

/// A parsed file and the bytes it refers to. Every look-up is checked.
pub struct Document<'a> {
    pub root: Root,
    pub hierarchy: Hierarchy,
    path: &'a Path,
    /// Each is read when it is first needed.
    buffers: Vec<Lazy>,
    /// Likewise, for those that are compressed.
    views: Vec<Lazy>,
}

type Lazy = OnceLock<Result<Vec<u8>, String>>;

impl<'a> Document<'a> {
    pub fn parse(path: &'a Path, mut reader: BufReader<File>) -> Attempt<Self> {
        let is_binary = reader.fill_buf()?.starts_with(glb::SIGNATURE);
        let bytes = if is_binary { glb::chunk(reader, glb::JSON)? } else { embedded::outline(reader)? };
        Self::of_json(path, &bytes)
    }

    /// A GLB file that is in memory.
    #[cfg(feature = "scene")]
    pub fn of_glb(name: &'a Path, bytes: &[u8]) -> Attempt<Self> {
        let mut document = Self::of_json(name, &glb::chunk(Cursor::new(bytes), glb::JSON)?)?;
        if let Some(first) = document.buffers.first_mut() {
            *first = Ok(glb::chunk(Cursor::new(bytes), glb::BINARY)?).into();
        }
        Ok(document)
    }

    fn of_json(path: &'a Path, bytes: &[u8]) -> Attempt<Self> {
        let (root, hierarchy) = json::parse(file::text(bytes).trim_end_matches('\0'))?;
        let buffers = root.buffers.iter().map(|_| OnceLock::new()).collect();
        let views = root.buffer_views.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { root, hierarchy, path, buffers, views })
    }

    pub fn get<T>(&self, index: Index<T>) -> Attempt<&T>
    where
        Root: Get<T>,
    {
        let kind = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| format!("it refers to {} {index}, which it does not have", kind()).into())
    }

    pub fn view(&self, index: Index<buffer::View>) -> Attempt<&[u8]> {
        let view = self.get(index)?;
        let bytes = match meshopt::settings(view) {
            None => self.stored(view),
            Some(settings) => {
                let unpack = || meshopt::decode(self.stored(&from_value(settings.clone())?)?, settings);
                let decode = || unpack().map_err(|cause| format!("its meshopt data: {cause}"));
                self.views[index.value()].get_or_init(decode).as_deref().map_err(|cause| cause.as_str().into())
            }
        };
        Ok(bytes.map_err(|cause| format!("view {index}: {cause}"))?)
    }

    /// A view's bytes as its buffer holds them.
    pub fn stored(&self, view: &buffer::View) -> Attempt<&[u8]> {
        let uri = &self.get(view.buffer)?.uri;
        let load = || match uri {
            Some(uri) => self.fetch(uri).map_err(|cause| format!("its buffer {}: {cause}", short_name(uri))),
            None => {
                file::open(self.path).and_then(|file| glb::chunk(file, glb::BINARY)).map_err(|cause| cause.to_string())
            }
        };
        let bytes = self.buffers[view.buffer.value()].get_or_init(load).as_ref().map_err(String::clone)?;
        let (start, length) = (view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let rest = bytes.get(usize::try_from(start)?..);
        match rest.and_then(|rest| rest.get(..usize::try_from(length).ok()?)) {
            Some(view) => Ok(view),
            None => refuse!("it runs past the {} bytes of buffer {}, which may be cut short", bytes.len(), view.buffer),
        }
    }

    pub fn image_name(&self, index: usize) -> String {
        match self.root.images.get(index).and_then(|image| image.uri.as_ref()) {
            Some(uri) => short_name(uri),
            None => "an embedded image".to_owned(),
        }
    }

    pub fn image(&self, index: usize, content: Content) -> Attempt<Picture> {
        // A texture that has only an extension's image gets an index that is out of range.
        let image = self.root.images.get(index).ok_or("the texture has no PNG or JPEG image")?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => decode_picture(Cursor::new(self.fetch(uri)?), content),
            (None, Some(view)) => decode_picture(Cursor::new(self.view(view)?), content),
            (None, None) => refuse!("the image has no data"),
        }
    }

    fn fetch(&self, uri: &str) -> Attempt<Vec<u8>> {
        let restored = embedded::restore(self.path, uri)?;
        let uri = restored.as_deref().unwrap_or(uri);
        if let Ok(data) = data_url::DataUrl::process(uri) {
            return Ok(data.decode_to_vec()?.0);
        }
        file::read_all(file::open(&self.locate(uri)?)?)
    }

    fn locate(&self, uri: &str) -> Attempt<PathBuf> {
        locate(self.path, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
    }

    pub fn named_files(&self) -> impl Iterator<Item = PathBuf> {
        let uris = self.root.buffers.iter().map(|it| &it.uri).chain(self.root.images.iter().map(|it| &it.uri));
        uris.flatten().filter(|uri| !uri.starts_with("data:")).flat_map(|uri| self.locate(uri))
    }
}

fn short_name(uri: &str) -> String {
    if uri.starts_with("data:") { "data:…".to_owned() } else { uri.to_owned() }
}
