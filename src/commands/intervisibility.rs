//! `defilade intervisibility`

use miette::IntoDiagnostic;

use super::los::Heights;
use crate::flags::MapFlags;
use crate::outputs;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  defilade intervisibility map.terrain --from Muckenreuth 300 --to 50.0,11.52 600"
)]
pub struct Args {
    #[command(flatten)]
    ground: MapFlags,

    /// The observers' area: a place as LAT,LON, MGRS or a name on the map, and a radius in meters
    #[arg(long, value_names = ["PLACE", "RADIUS"], num_args = 2, required = true)]
    #[arg(allow_hyphen_values = true, action = clap::ArgAction::Set)]
    from: Vec<String>,

    /// The targets' area
    #[arg(long, value_names = ["PLACE", "RADIUS"], num_args = 2, required = true)]
    #[arg(allow_hyphen_values = true, action = clap::ArgAction::Set)]
    to: Vec<String>,

    #[command(flatten)]
    heights: Heights,

    /// Print the shares as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> miette::Result<()> {
        let desk = self.ground.open()?;
        let (from, to) = (desk.area("--from", &self.from)?, desk.area("--to", &self.to)?);
        let shares = desk
            .analyst()
            .intervisibility(from, to, self.heights.eye, self.heights.target)
            .into_diagnostic()?;
        let [seen, seeing, pairs] =
            [shares.seen, shares.seeing, shares.pairs].map(|share| (f64::from(share) * 1e3).round());
        if self.json {
            return outputs::print_json(
                &serde_json::json!({ "seen": seen / 1e3, "seeing": seeing / 1e3, "pairs": pairs / 1e3 }),
            );
        }
        outputs::print(format_args!(
            "{}% of the second area is seen from somewhere in the first, and {}% of the first sees some of the second. \
             Of all pairs of places, {}% are in sight.",
            seen / 10.0,
            seeing / 10.0,
            pairs / 10.0
        ))
    }
}
