//! Figures of a search as it went.

use anyhow::Result;
use indexmap::IndexMap;
use plotters::style::{BLACK, Color, RGBColor};
use populations::run::{Generation, Run, Summary};

use crate::charts::style::*;
use crate::charts::{Band, Curve, Curves, Figure, Scale};

#[derive(Clone, Copy)]
pub(super) enum Column {
    Generation,
    Best,
    Median,
    Worst,
    Leader,
    Baseline,
    Diversity,
    /// The shares of the other three sorts follow it.
    FirstSort,
}

const COLUMNS: usize = Column::FirstSort as usize + 4;
const SORTS: [(&str, RGBColor); 4] =
    [("Distance", SKY), ("Hunter", ORANGE), ("Majority Profiling", TEAL), ("Linear Profiling", DEEP_BLUE)];

fn columns(row: &Generation) -> [Option<f64>; COLUMNS] {
    let [generation, best, median, worst, leader, baseline] =
        [row.generation as f64, row.best, row.median, row.worst, row.validation, row.baseline].map(Some);
    let Generation { diversity, distance_share, hunter_share, majority_share, linear_share, .. } = *row;
    [
        generation,
        best,
        median,
        worst,
        leader,
        baseline,
        diversity,
        distance_share,
        hunter_share,
        majority_share,
        linear_share,
    ]
}

/// A history, averaged down to a few hundred points.
pub(super) struct Course {
    pub scale: Scale,
    /// For each column, the sum of its known values and their number.
    points: Vec<[(f64, f64); COLUMNS]>,
}

impl Course {
    /// Reads up to `last`, after which the file may end in part of a row.
    pub fn read(run: &Run, last: Option<&Generation>, scale: Scale) -> Result<Self> {
        let (mut points, mut last_bucket) = (Vec::new(), None);
        for row in run.history()?.take(last.map_or(0, |last| last.generation as usize)) {
            let row = row?;
            let bucket = Some(scale.bucket(row.generation));
            if bucket != last_bucket {
                last_bucket = bucket;
                points.push([(0.0, 0.0); COLUMNS]);
            }
            let point = points.last_mut().expect("the first row starts a point");
            for ((sum, count), value) in point.iter_mut().zip(columns(&row)) {
                if let Some(value) = value.filter(|value| value.is_finite()) {
                    (*sum, *count) = (*sum + value, *count + 1.0);
                }
            }
            // A history that was damaged and resumed has fewer rows than generations.
            if last.is_some_and(|last| row.generation >= last.generation) {
                break;
            }
        }
        Ok(Self { scale, points })
    }

    /// Each point's generation and the means of some columns, where all are known.
    fn means<const N: usize>(&self, columns: [usize; N]) -> impl Iterator<Item = (f64, [f64; N])> {
        let known = self.points.iter().filter(move |point| columns.iter().all(|&column| point[column].1 > 0.0));
        known.map(move |point| {
            let mean = |column: usize| point[column].0 / point[column].1;
            (mean(Column::Generation as usize), columns.map(mean))
        })
    }

    pub fn curve(&self, column: Column, label: &str, colour: RGBColor, width: u32) -> Curve {
        let points = self.means([column as usize]).map(|(generation, [value])| (generation, value)).collect();
        Curve { label: label.to_owned(), style: colour.stroke_width(width), is_dashed: false, points }
    }

    pub fn fitness(&self, stock: IndexMap<String, f64>, summary: Option<&Summary>) -> Figure<'static> {
        let spread = self.means([Column::Worst, Column::Best].map(|column| column as usize)).collect();
        let chart = Curves {
            bands: vec![Band { label: "Worst to best, training", colour: tint(SKY, 0.2), points: spread }],
            curves: vec![
                self.curve(Column::Median, "Median, training", SKY, 2),
                self.curve(Column::Best, "Best, training", ORANGE, 2),
                Curve { is_dashed: true, ..self.curve(Column::Baseline, "Stock baseline, validation", BLACK, 2) },
                self.curve(Column::Leader, "Leader, validation", DEEP_BLUE, 3),
            ],
            levels: stock.sorted_by(|_, one, _, other| other.total_cmp(one)).collect(),
            ..Curves::new(self.scale, MARGIN_AXIS)
        };
        let result = summary.map_or(
            "The run has not ended, so there is no test result yet.".to_owned(),
            |Summary { test, .. }| {
                format!("Champion against the stock baseline on {} test fights: {}", test.fights, test.over_baseline())
            },
        );
        Figure::new("fitness", "Fitness by generation", result, chart)
    }

    pub fn sorts(&self) -> Option<Figure<'static>> {
        let shares: Vec<_> =
            self.means(std::array::from_fn::<_, 4, _>(|sort| Column::FirstSort as usize + sort)).collect();
        let band = |(index, (label, colour))| {
            let top = |shares: &[f64; 4], bands: usize| {
                if bands > SORTS.len() { 1.0 } else { shares[..bands].iter().sum::<f64>().min(1.0) }
            };
            Band {
                label,
                colour,
                points: shares
                    .iter()
                    .map(|(generation, shares)| (*generation, [top(shares, index), top(shares, index + 1)]))
                    .collect(),
            }
        };
        let bands = SORTS.into_iter().chain([("Under two validators", MIST)]).enumerate().map(band).collect();
        let chart = Curves { is_share: true, bands, ..Curves::new(self.scale, "Parents' profiles") };
        let subtitle = "The share of each sort among the parents. A sort matters only with two validators or more.";
        (!shares.is_empty()).then(|| Figure::new("sorts", "Sort modes", subtitle, chart))
    }
}

pub(super) const MARGIN_AXIS: &str = "Mean margin (-1 to 1)";

pub(super) fn diversity(scale: Scale, mut curves: Vec<Curve>) -> Option<Figure<'static>> {
    curves.retain(|curve| !curve.points.is_empty());
    let subtitle = "The chance that two parents differ in a gene. Near zero, the search has settled on one answer.";
    let chart = (!curves.is_empty()).then(|| Curves { is_share: true, curves, ..Curves::new(scale, "Diversity") })?;
    Some(Figure::new("diversity", "Diversity", subtitle, chart))
}
