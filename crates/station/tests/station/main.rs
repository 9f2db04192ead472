//! A station on loopback, used through its API as a browser would.

mod aggregates;
mod buildings;
mod c2sim;
mod command;
mod gate;
mod review;
mod saves;
mod seats;
mod support;
mod umpire;
mod wargame;
mod weblvc;
mod workspace;
