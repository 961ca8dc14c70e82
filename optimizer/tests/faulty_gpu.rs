//! Runs on a GPU that computes wrongly, or is lost.

#[path = "../../tests/support/vulkan.rs"]
mod vulkan;

use optimizer::{Event, Observer};
use populations::run::Run;
use populations::{GenePool, Job};
use sim_kernel::Backend;
use sim_kernel::gpu::Gpu;
use sim_kernel::input::Source;
use tempfile::TempDir;

#[derive(Default)]
struct Witness {
    recoveries: u32,
}

impl Observer for Witness {
    fn notify(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        self.recoveries += u32::from(matches!(event, Event::DeviceRecovered));
        Ok(())
    }

    fn count(&mut self, _: u64) {}

    fn wants_to_stop(&self) -> bool {
        false
    }
}

fn new_run() -> (TempDir, Run) {
    let text =
        "scenarios = ['3m']\ngenerations = 2\npopulation = 8\nfights = 4\nvalidation_fights = 16\ntest_fights = 16";
    let folder = tempfile::tempdir().unwrap();
    let run = Run::create(Some(folder.path()), Source::text("job", text).read(Job::read).unwrap()).unwrap();
    (folder, run)
}

#[test]
fn a_wrong_result_stops_the_run_with_the_fight_saved_and_no_checkpoint() {
    let Some(adapter) = vulkan::adapter() else { return };
    let plant = |source: String| source.replace("var damage = health_damage;", "var damage = health_damage + 1;");
    let mut backend = Backend::Gpu(Box::new(Gpu::open(adapter).unwrap().rewriting_shaders(plant)));
    let (folder, run) = new_run();
    let message = optimizer::run(&run, &mut backend, &mut Witness::default()).unwrap_err().to_string();
    assert!(
        message.contains("differently from the CPU") && message.contains("fight mismatch-scenario.toml"),
        "{message}"
    );
    assert!(folder.path().join("mismatch-ours.toml").exists());
    assert!(run.checkpoint(&GenePool::new(run.job())).unwrap().is_none());
}

#[test]
fn a_lost_device_is_reopened_and_changes_nothing() {
    let Some(adapter) = vulkan::adapter() else { return };
    let gpu = Gpu::open(adapter).unwrap();
    gpu.lose_device();
    let results = [Backend::Gpu(Box::new(gpu)), Backend::Cpu].map(|mut backend| {
        let ((_folder, run), mut witness) = (new_run(), Witness::default());
        let summary = optimizer::run(&run, &mut backend, &mut witness).unwrap();
        (witness.recoveries, (summary.test.champion_score.margin, run.champion().unwrap()))
    });
    assert_eq!([results[0].0, results[1].0], [1, 0]);
    assert_eq!(results[0].1, results[1].1);
}
