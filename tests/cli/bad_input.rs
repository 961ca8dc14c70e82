//! Bad input exits 2 with one message that has the place and a suggestion, and leaves nothing behind.

use assert_cmd::assert::OutputAssertExt;
use populations::Job;
use sim_kernel::input::Source;

use crate::desk::{Desk, SMALL_JOB};

#[test]
fn a_wrong_argument_is_named() {
    let desk = Desk::with(&[]);
    let cases = [
        ("fight 3s5x", "did you mean `3s5z`?"),
        ("fight missing.toml", "there is no scenario file `missing.toml`"),
        (
            "fight 3m --ours TargetWeekest",
            "--ours: unknown preset `TargetWeekest`\n  help: did you mean `Target Weakest`?",
        ),
        ("fight 3m --theirs .", "has no champion.toml"),
        ("fight 3m --count 0", "--count"),
        ("fight 3m --backend cpu --adapter 0", "uses no adapter"),
        ("explain 3m --at 100", "--at: this fight is over after"),
        ("run quickstrat", "did you mean `quick-start`?"),
        ("run --time soon", "such as 90s, 20m or 8h"),
        ("run .", "is a folder"),
        ("export TargetAir --out new/", "names a folder"),
        ("resume .", "is not a run's folder"),
        ("list --unit Marnie", "--unit: unknown unit `Marnie`"),
        ("verify --backend cpu", "needs a GPU"),
    ];
    for (arguments, expected) in cases {
        let message = desk.refusal(arguments);
        assert!(message.contains(expected), "{arguments}: {message}");
    }
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_fault_in_a_job_is_named_before_a_folder_is_made() {
    let desk = Desk::with(&[("slow.toml", "scan_period = 6"), ("bad.toml", "\nsize = 3")]);
    let cases = [
        ("scenarios = []", "job.toml:1:13: `scenarios` is empty"),
        ("ours = []", "`ours` belongs in a scenario"),
        ("scenarios = ['bad.toml']", "bad.toml:2:8: `size` cannot be 3"),
        (
            "scenarios = ['3m']\ngeneration = 4",
            "job.toml:2:1: unknown key `generation`\n  help: did you mean `generations`?",
        ),
        ("scenarios = ['3m']\ntime = 8", "job.toml:2:8: `time` cannot be 8"),
        ("scenarios = ['3m']\nvocabulary = 'clasic'", "did you mean `classic`?"),
        ("scenarios = ['3m']\nopponents = ['slow.toml']", "job.toml:2:14: a playbook's `scan_period` of 6"),
        (
            "[[scenarios]]\nours = { unit = 'Roach', at = [1, 1] }\ntheirs = { unit = 'Banshee', at = [9, 9] }",
            "nothing to evolve",
        ),
    ];
    for (text, expected) in cases {
        desk.write("job.toml", text);
        let message = desk.refusal("run job.toml");
        assert!(message.contains(expected) && message.matches("error:").count() == 1, "{text}: {message}");
    }
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_job_reads_at_each_limit_and_not_past_it() {
    let list = |key: &str, item: &str, count| format!("{key} = [{}]", format!("'{item}',").repeat(count));
    let job = |keys: String| format!("scenarios = '3m'\n{keys}");
    let cases: [(usize, &dyn Fn(usize) -> String); 8] = [
        (64, &|count| list("scenarios", "3m", count)),
        (64, &|count| job(list("test_scenarios", "3m", count))),
        (64, &|count| job(list("opponents", "Target Air", count))),
        (64, &|count| job(list("start_from", "Target Air", count))),
        (64, &|presets| job(format!("menu = {presets}"))),
        (256, &|count| job(format!("islands = {count}"))),
        (16_384, &|size| job(format!("population = {size}"))),
        (1024, &|fights| job(format!("population = 16384\nfights = {fights}"))),
    ];
    for (limit, text) in cases {
        let read = |count| Source::text("job", &text(count)).read(Job::read);
        read(limit).unwrap();
        let message = read(limit + 1).unwrap_err().to_string();
        assert!(message.contains(&format!(" {limit}")), "{message}");
    }
}

#[test]
fn an_output_that_exists_is_refused_and_kept() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB), ("déjà", "mine")]);
    let cases = [
        ("replay 3m --out déjà", "`déjà` already exists"),
        ("replay 3m --out déjà/replay.html", "a file is in the way"),
        ("export TargetAir --format galaxy --out déjà", "`déjà` already exists"),
        ("export TargetAir --format python --out déjà", "`déjà` already exists"),
        ("run job.toml --out déjà", "a file is in the way"),
        ("run job.toml --out .", "a run never overwrites"),
        ("init déjà", "a file is in the way"),
        ("init .", "already exists"),
    ];
    for (arguments, expected) in cases {
        let message = desk.refusal(arguments);
        assert!(message.contains(expected), "{arguments}: {message}");
    }
    assert_eq!([desk.read("déjà"), desk.read("job.toml")], ["mine", SMALL_JOB]);
    assert_eq!(std::fs::read_dir(desk.path(".")).unwrap().count(), 2);
}

#[test]
fn without_an_adapter_gpu_is_refused_and_auto_takes_the_cpu() {
    let desk = Desk::with(&[]);
    let without_adapters = |arguments| desk.command(arguments).env("WGPU_BACKEND", "noop").assert();
    let message = |assert: assert_cmd::assert::Assert| String::from_utf8(assert.get_output().stderr.clone()).unwrap();
    assert!(message(without_adapters("run --backend gpu").code(2)).contains("no GPU adapter was found"));
    assert!(!desk.path("runs").exists());
    assert!(message(without_adapters("fight 3m --count 1").success()).contains("Playing on the CPU"));
}
