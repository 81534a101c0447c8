//! A run of frames as a video, which ffmpeg encodes.
//!
//! It streams into a nameless file, so an interrupted run leaves nothing. A container that is to be searched must be
//! written out of order and by name, so a second ffmpeg copies the stream into that at the end.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
};

use anyhow::Result;
use glam::UVec2;

use crate::output::Output;

/// A GIF's frames last whole hundredths of a second, and browsers show one that lasts a single hundredth for ten.
const MOST_GIF_FPS: f64 = 50.0;

/// H.264 halves the resolution of colour, which takes even sides. The last row or column is repeated to make them so.
const EVEN_SIDES: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2";
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p";
const SRGB_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// One for the whole film would hold every frame in memory.
const PALETTE_A_FRAME: &str = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Mp4,
    WebM,
    Gif,
}

impl Container {
    /// By the ending of a file's name, in either case.
    pub fn of(name: &Path) -> Option<Self> {
        match name.extension()?.to_str()?.to_lowercase().as_str() {
            "mp4" => Some(Self::Mp4),
            "webm" => Some(Self::WebM),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// ffmpeg's options for encoding frames of this size into a stream.
    fn encoding(self, size: UVec2) -> String {
        let [right, bottom] = (size % 2).to_array();
        match self {
            Self::Mp4 => format!(
                "-vf format=gbrp,{EVEN_SIDES},fillborders=right={right}:bottom={bottom}:mode=smear,{TO_BT709} \
                 -c:v libx264 -crf 18 {SRGB_TAGS} -f nut"
            ),
            Self::WebM => format!("-vf {TO_BT709} -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 {SRGB_TAGS} -f nut"),
            Self::Gif => format!("-vf {PALETTE_A_FRAME} -f gif"),
        }
    }

    /// Those for copying the stream into the file, unless it is that already.
    fn wrapping(self) -> Option<&'static str> {
        match self {
            Self::Mp4 => Some("-movflags +faststart -f mp4"),
            Self::WebM => Some("-f webm"),
            Self::Gif => None,
        }
    }
}

pub struct Video {
    output: Output,
    container: Container,
    encoder: Child,
    stream: File,
    /// What ffmpeg says. A pipe would stop it once that was full.
    complaints: File,
}

impl Video {
    pub fn start(output: Output, container: Container, size: UVec2, fps: f64) -> Result<Self> {
        if container == Container::Gif && fps > MOST_GIF_FPS {
            return Err(output.explain(format!("a GIF plays at most {MOST_GIF_FPS} frames a second")));
        }
        let (stream, complaints) = (output.scratch()?, output.scratch()?);
        let frames = format!("-f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {fps}", size.x, size.y);
        let mut command = ffmpeg(&format!("{frames} -i pipe:0 {} pipe:1", container.encoding(size)), &complaints)?;
        let encoder = command.stdin(Stdio::piped()).stdout(stream.try_clone()?).spawn().map_err(|error| {
            output.explain(match error.kind() {
                io::ErrorKind::NotFound => "a video needs ffmpeg, and there is none on the PATH; install it, or write \
                    numbered pictures, as in sea-####.png"
                    .into(),
                _ => format!("ffmpeg could not be started: {error}"),
            })
        })?;
        if container == Container::Mp4 && size % 2 != UVec2::ZERO {
            let UVec2 { x, y } = size + size % 2;
            log::warn!("an MP4 has even sides, so its edge is repeated to make it {x}x{y}");
        }
        Ok(Self { output, container, encoder, stream, complaints })
    }

    /// One frame's RGB bytes.
    pub fn add(&mut self, pixels: &[u8]) -> Result<()> {
        let written = self.encoder.stdin.as_mut().expect("it is open until the end").write_all(pixels);
        written.or_else(|error| {
            self.wait()?;
            Err(self.output.explain(format!("ffmpeg stopped taking frames: {error}")))
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.wait()?;
        if self.stream.metadata()?.len() == 0 {
            return Err(self.output.explain("ffmpeg wrote nothing"));
        }
        self.stream.rewind()?;
        let Some(wrapping) = self.container.wrapping() else { return self.output.copy_from(&self.stream) };
        let mut command = ffmpeg(&format!("-f nut -i pipe:0 -c copy {SRGB_TAGS} {wrapping} -y"), &self.complaints)?;
        command.stdin(self.stream.try_clone()?).stdout(Stdio::null());
        self.output.fill(|file| {
            // With this in front, no folder's name can be read as a protocol or an option.
            let name = OsString::from_iter(["file:".as_ref(), file.path().as_os_str()]);
            verdict(command.arg(name).status()?, &self.complaints)
        })
    }

    /// Closes the encoder's input, and waits for it to end.
    fn wait(&mut self) -> Result<()> {
        let ended = self.encoder.wait().and_then(|status| verdict(status, &self.complaints));
        ended.map_err(|error| self.output.explain(error))
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        let _ = self.encoder.kill().and_then(|()| self.encoder.wait());
    }
}

/// The options are this file's own words, parted by spaces.
fn ffmpeg(options: &str, complaints: &File) -> io::Result<Command> {
    let mut command = Command::new("ffmpeg");
    // Without `-xerror`, some versions end well although a write has failed.
    command.args("-nostdin -loglevel error -xerror".split(' ')).args(options.split_whitespace());
    command.stderr(complaints.try_clone()?);
    Ok(command)
}

/// A failure is told in ffmpeg's first words, as the rest follow from those.
fn verdict(status: ExitStatus, mut complaints: &File) -> io::Result<()> {
    const MOST_BYTES: u64 = 1000;
    if status.success() {
        return Ok(());
    }
    let mut said = Vec::new();
    complaints.rewind()?;
    complaints.take(MOST_BYTES).read_to_end(&mut said)?;
    let said = String::from_utf8_lossy(&said);
    let first = said.lines().map(str::trim).find(|line| !line.is_empty());
    Err(io::Error::other(format!("ffmpeg failed ({status}): {}", first.unwrap_or("it gave no reason"))))
}
