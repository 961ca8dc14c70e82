//! The simulation against results from the real game. docs/fidelity.md says where they come from.

use crate::stage::tally;

fn win_rate(map: &str, fights: u64) -> f64 {
    100.0 * tally(&format!("smac-{map}"), Some("smac-heuristic"), fights).wins as f64 / fights as f64
}

#[test]
fn the_heuristics_win_rates_are_within_twenty_points_on_average() {
    let errors =
        [("2s3z", 90.0), ("3s5z", 42.0), ("10m_vs_11m", 12.0)].map(|(map, real)| (win_rate(map, 1000) - real).abs());
    assert!(errors.iter().sum::<f64>() / 3.0 <= 20.0, "{errors:?}");
}

#[test]
fn the_heuristic_almost_never_wins_where_it_never_does_in_the_game() {
    for map in ["5m_vs_6m", "27m_vs_30m", "3s5z_vs_3s6z", "3s_vs_5z", "6h_vs_8z", "2s_vs_1sc", "corridor"] {
        assert!(win_rate(map, 200) <= 5.0, "{map}");
    }
}

#[test]
fn the_recorded_fights_have_the_right_winner_and_about_its_health() {
    for (scenario, winner, health) in [("recorded-zerglings", 1, 300.0), ("recorded-tanks", 0, 440.0)] {
        let tally = tally(scenario, None, 500);
        assert!([tally.wins, tally.losses][winner] > 450, "{scenario}");
        assert!(
            (tally.health_left[winner] / 500.0 / health - 1.0).abs() <= 0.35,
            "{scenario}: {:?}",
            tally.health_left
        );
    }
}
