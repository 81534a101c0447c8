//! Seeded mutation of files, for fuzzing their readers.

use fastrand::Rng;

/// What readers of text tend to mishandle.
const WORDS: [&str; 22] = [
    "0",
    "-1",
    "1e39",
    "nan",
    "-inf",
    "65536",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "null",
    "\"\"",
    "[]",
    "{}",
    "\\\n",
    "\r",
    "\n",
    "/",
    "#",
    ".",
    "é",
    "\u{feff}",
    " ",
];

/// Copies of `sample` with one to three faults each. `TIDEWATER_FUZZ_ROUNDS` says how many.
pub fn damaged(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let rounds = std::env::var("TIDEWATER_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    (0..rounds).map(move |seed| {
        let (mut bytes, mut random) = (sample.to_vec(), Rng::with_seed(seed));
        for _ in 0..random.usize(1..4) {
            mutate(&mut bytes, &mut random);
        }
        bytes
    })
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
    let stretch = |start: usize, random: &mut Rng| start..(start + random.usize(1..24)).min(bytes.len());
    let word = WORDS[random.usize(..WORDS.len())].as_bytes();
    let (place, new) = match random.u8(..8) {
        0 => (at..at + 1, vec![bytes[from]]),
        1 => (at..at + 1, vec![random.digit(10) as u8]),
        2 => (at..at + 1, vec![bytes[at] ^ 1 << random.u8(..8)]),
        3 => {
            let place = at..(at + 1 + from % 4).min(bytes.len());
            (place.clone(), vec![[0, 0x7f, 0xff][random.usize(..3)]; place.len()])
        }
        4 => (at..at, bytes[stretch(from, random)].to_vec()),
        5 => (stretch(at, random), word.to_vec()),
        // The next number, whole.
        _ => {
            let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
            (start..start + length, word.to_vec())
        }
    };
    bytes.splice(place, new);
}
