//! Binary arithmetic coding with fixed odds for each context.
//!
//! A block is too short to learn odds from, so they are counted over a table and stored with it.

/// One byte for each context: the log-odds of a 1, in even steps from −11 to 11.
pub(super) type Odds = Vec<u8>;

/// The chance of a 1 that each byte of [`Odds`] stands for, in 65,536ths.
const CHANCES: [u16; 256] = {
    const RATIO: f64 = 1.090_104_953_6;
    let (mut chances, mut odds, mut byte) = ([0; 256], 1.670_170_079e-5, 0);
    while byte < 256 {
        chances[byte] = (65_536.0 * odds / (1.0 + odds)) as u16;
        odds *= RATIO;
        byte += 1;
    }
    chances
};

/// Where the bits of a block go to or come from. One routine then counts, writes and reads.
pub(super) trait Channel {
    /// Passes one bit. A reader ignores the one given, and answers with its own.
    fn pass(&mut self, context: usize, bit: bool) -> bool;
}

/// The 0s and 1s met in each context.
pub(super) struct Counter(pub(super) Vec<[u32; 2]>);

impl Counter {
    pub(super) fn odds(&self) -> Odds {
        let byte = |&[zeros, ones]: &[u32; 2]| {
            let chance =
                65_536.0 * (f64::from(ones) + 0.3) / (f64::from(zeros) + f64::from(ones) + 0.6);
            CHANCES.partition_point(|&it| f64::from(it) < chance).min(255) as u8
        };
        self.0.iter().map(byte).collect()
    }
}

impl Channel for Counter {
    #[inline(always)]
    fn pass(&mut self, context: usize, bit: bool) -> bool {
        self.0[context][usize::from(bit)] += 1;
        bit
    }
}

/// The numbers that the bits so far allow, but for their settled first bytes.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Interval = Interval { low: 0, high: u32::MAX };

    /// The last number that stands for a 0.
    #[inline(always)]
    fn split(&self, odds: u8) -> u32 {
        let chance_of_0 = 65_536 - u64::from(CHANCES[usize::from(odds)]);
        self.low + ((u64::from(self.high - self.low) * chance_of_0) >> 16) as u32
    }

    /// Keeps one side of a split, and gives `settle` each byte that both ends then share.
    #[inline(always)]
    fn narrow(&mut self, split: u32, bit: bool, mut settle: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (split + 1, self.high) } else { (self.low, split) };
        while (self.low ^ self.high) >> 24 == 0 {
            settle((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        }
    }
}

pub(super) struct Encoder<'a> {
    odds: &'a [u8],
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder<'_> {
    pub(super) fn new(odds: &[u8]) -> Encoder<'_> {
        Encoder { odds, interval: Interval::WHOLE, bytes: Vec::new() }
    }

    /// A reader takes zeros to follow, so a block of 0s alone has no bytes.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.push(self.interval.low.div_ceil(1 << 24) as u8);
        while self.bytes.pop_if(|byte| *byte == 0).is_some() {}
        self.bytes
    }
}

impl Channel for Encoder<'_> {
    #[inline(always)]
    fn pass(&mut self, context: usize, bit: bool) -> bool {
        let split = self.interval.split(self.odds[context]);
        self.interval.narrow(split, bit, |byte| self.bytes.push(byte));
        bit
    }
}

pub(super) struct Decoder<'a> {
    odds: &'a [u8],
    interval: Interval,
    number: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(odds: &'a [u8], bytes: &'a [u8]) -> Decoder<'a> {
        let mut bytes = bytes.iter();
        let number = u32::from_be_bytes([(); 4].map(|()| bytes.next().copied().unwrap_or(0)));
        Decoder { odds, interval: Interval::WHOLE, number, bytes }
    }
}

impl Channel for Decoder<'_> {
    #[inline(always)]
    fn pass(&mut self, context: usize, _: bool) -> bool {
        let split = self.interval.split(self.odds[context]);
        let bit = self.number > split;
        self.interval.narrow(split, bit, |_| {
            self.number = self.number << 8 | u32::from(self.bytes.next().copied().unwrap_or(0));
        });
        bit
    }
}
