//! What a run stores must read back, and damage to it must never be worse than an error.

use populations::GenePool;
use populations::run::Run;
use rand::RngExt;
use reports::{Pictures, write_report};
use sim_kernel::sample::any;
use sim_kernel::{Purpose, Seed};

use crate::desk::Desk;

/// A short match in which no unit is a built-in one.
fn own_match() -> Desk {
    let rows = vec![".".repeat(40); 4];
    let job = format!(
        "league = true\ngenerations = 1\npopulation = 4\nfights = 1\nvalidation_fights = 16\ntest_fights = 16
        [roster]
        attributes = 'Structure'
        units.Hall = {{ health = 90, speed = 0, radius = 1, attributes = 'Structure' }}
        units.Grunt = {{ health = 9, speed = 3, radius = 1, built_by = 'Hall', weapon = {{ damage = 1, range = 1, cooldown = 1 }} }}
        [[scenarios]]
        mission = 'match'
        time_limit = 1
        ours = [{{ unit = 'Hall', at = 'main' }}, {{ unit = 'Grunt' }}]
        theirs = {{ unit = 'Hall', at = 'main' }}
        terrain.starts = [{{ at = [2, 2], natural = [14, 2] }}, {{ at = [38, 2], natural = [26, 2] }}]
        terrain.rows = {rows:?}"
    );
    Desk::with(&[("job.toml", &job)])
}

#[test]
fn a_match_with_a_roster_of_its_own_reads_back_and_its_damaged_checkpoint_is_only_an_error() {
    let desk = own_match();
    desk.run("run job.toml --out run");
    let run = Run::open(&desk.path("run")).unwrap();
    let pool = GenePool::new(run.job());
    assert!(run.checkpoint(&pool).unwrap().unwrap().damage.is_none());

    let whole = desk.read("run/checkpoint.toml");
    // Without its checksum, damage reaches the reader.
    let lines: Vec<_> = whole.lines().skip(1).collect();
    let (mut rng, mut refused) = (Seed(1, Purpose::Sampling).rng(0), 0);
    for _ in 0..200 {
        let (index, mut damaged) = (rng.random_range(0..lines.len()), lines.clone());
        let key = lines[index].split_once('=').map_or("key", |(key, _)| key);
        let line = format!("{key} = {}", any(&mut rng, &["-1", "1e99", "nan", "[]", "[7]", "[0, 0]", "{}", "''"]));
        damaged[index] = any(&mut rng, &[&line, &line, "", lines[0]]);
        desk.write("run/checkpoint.toml", &damaged.join("\n"));
        if let Some(damage) = run.checkpoint(&pool).map_or_else(Some, |found| found.unwrap().damage) {
            assert!(damage.to_string().contains("checkpoint.toml:"), "{damage}");
            refused += 1;
        }
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[test]
fn a_wild_figure_in_a_summary_or_a_history_does_not_overflow_a_chart() {
    let desk = own_match();
    desk.run("run job.toml --out run");
    let mut summary = desk.read_json("run/summary.json");
    summary["test"]["gain"] = 1e12.into();
    desk.write("run/summary.json", &summary.to_string());
    let run = Run::open(&desk.path("run")).unwrap();
    write_report(&run, Pictures::Svg).unwrap();
    desk.write("run/history.csv", &desk.read("run/history.csv").replace("\n1,", &format!("\n{},", i64::MAX)));
    assert!(format!("{:#}", write_report(&run, Pictures::Svg).unwrap_err()).contains("no run has a generation"));
}
