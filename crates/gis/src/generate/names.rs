//! Invented names, no two alike on a map.

use std::collections::BTreeSet;

use defilade_base::Draws;

/// The first parts of names. Each ends in a consonant.
const STEMS: &str = include_str!("../../data/name-stems.txt");
const LINKS: &[&str] = &["en", "er", "el", "an", "in"];
const SETTLEMENTS: &[&str] = &[
    "by", "ton", "wick", "stead", "holm", "dorf", "ham", "ley", "mar", "thorp", "feld", "stow", "worth",
    "heim", "au", "itz", "ow", "ingen", "bury", "cote", "dal", "rode", "lund", "sted", "ach", "wyn",
];
const RIVERS: &[&str] = &["a", "une", "ena", "itz", "isa", "ava"];
const PLAIN: &[&str] = &["", "en", "ley", "ock", "wyn", "by", "mar", "den"];

pub(super) struct Names {
    stems: Vec<&'static str>,
    /// How many stems have been handed out. They go round, so that neighbors sound different on the radio.
    turn: usize,
    used: BTreeSet<String>,
    draws: Draws,
}

impl Names {
    pub fn new(mut draws: Draws) -> Self {
        let mut stems: Vec<&str> = STEMS.split_whitespace().collect();
        for index in 1..stems.len() {
            stems.swap(index, draws.index(index + 1));
        }
        Self { stems, turn: 0, used: BTreeSet::new(), draws }
    }

    pub fn settlement(&mut self) -> String {
        self.coin(SETTLEMENTS, &[""])
    }

    pub fn farm(&mut self) -> String {
        self.coin(PLAIN, &[" Farm", " Farm", " Grange"])
    }

    pub fn hill(&mut self) -> String {
        self.coin(PLAIN, &[" Hill", " Hill", " Knoll", " Ridge", " Down"])
    }

    pub fn mountain(&mut self) -> String {
        self.coin(PLAIN, &[" Peak", " Horn", " Fell", " Crag"])
    }

    pub fn wood(&mut self) -> String {
        self.coin(PLAIN, &[" Wood", " Wood", " Forest", " Holt"])
    }

    pub fn pond(&mut self) -> String {
        self.coin(PLAIN, &[" Pond", " Mere"])
    }

    pub fn river(&mut self) -> String {
        self.coin(RIVERS, &[""])
    }

    pub fn stream(&mut self) -> String {
        self.coin(PLAIN, &[" Brook", " Beck"])
    }

    /// A stem, an ending and a last word. Names grow by a syllable when the short ones run out.
    fn coin(&mut self, endings: &[&str], last_words: &[&str]) -> String {
        let mut attempts = 0;
        loop {
            let mut name = self.stems[self.turn % self.stems.len()].to_owned();
            self.turn += 1;
            let ending = self.pick(endings);
            let links = attempts / 6 + usize::from(is_mouthful(&name, ending));
            (0..links).for_each(|_| name.push_str(self.pick(LINKS)));
            name.push_str(ending);
            name.push_str(self.pick(last_words));
            if self.used.insert(name.clone()) {
                return name;
            }
            attempts += 1;
        }
    }

    fn pick<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.draws.index(words.len())]
    }
}

/// Whether joining the two would double a letter or put four consonants in a row.
fn is_mouthful(stem: &str, ending: &str) -> bool {
    let is_consonant = |letter: &char| !"aeiouy".contains(letter.to_ascii_lowercase());
    let run =
        stem.chars().rev().take_while(is_consonant).count() + ending.chars().take_while(is_consonant).count();
    run > 3 || stem.chars().last() == ending.chars().next()
}
