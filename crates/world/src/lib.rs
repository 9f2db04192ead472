//! Defilade's ground truth and physics: move, sense, shoot, communicate.
