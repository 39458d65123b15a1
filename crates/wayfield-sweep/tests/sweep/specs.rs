use std::collections::BTreeSet;

use serde_json::json;
use wayfield_gen::{City, Measures, Style};
use wayfield_sweep::{Job, Sweep};

use super::{SPEC, sweep};

fn refusal(spec: &str) -> String {
    spec.parse::<Sweep>().unwrap_err().to_string()
}

#[test]
fn every_combination_comes_once() {
    let sweep = sweep(
        "seeds = { from = 3, to = 5 }\n[city]\nstyle = ['grid', 'suburb', 'grid']\nsize = [200, '300x200']\n[paths]\n[route]\nmoves = [4, 8]",
    );
    assert_eq!(sweep.len(), 3 * (2 * 2 + 1) * 2);
    assert_eq!(sweep.jobs().map(|job| job.id()).collect::<BTreeSet<_>>().len(), sweep.len());
    assert!(sweep.job(sweep.len()).is_none());
}

#[test]
fn a_row_describes_the_world_that_the_generator_gives() {
    let sweep = sweep(
        "seeds = 9\n[city]\nsize = 300\nstyle = 'organic'\n[route]\ntraveller = 'car'\nqueries = 5\n[simulate]\ngoals = 'doors'\nticks = 20",
    );
    let row = sweep.job(0).unwrap().run();
    let world = City { width: 300, height: 300, style: Style::Organic, ..City::default() }
        .generate(9)
        .unwrap();
    assert_eq!(row.get("error"), None);
    assert_eq!(row["circuity"], json!(Measures::of(&world.plan.unwrap()).circuity));
    assert_eq!(row["found_share"], 1.0);
    assert!(row["detour"].as_f64().unwrap() > 1.0 && row["moving_share"].as_f64().unwrap() > 0.5);
    assert!(row.keys().all(|name| sweep.columns().contains(name)));
}

#[test]
fn a_job_gives_the_same_row_after_a_trip_through_json() {
    for job in sweep(SPEC).jobs() {
        let sent: Job = serde_json::from_str(&serde_json::to_string(&job).unwrap()).unwrap();
        assert_eq!(sent.run(), job.run());
    }
}

#[test]
fn times_come_only_on_request() {
    let has_times = |spec: &str| sweep(spec).job(0).unwrap().run().contains_key("tick_ms");
    assert!(!has_times(SPEC) && has_times(&format!("timings = true\n{SPEC}")));
}

#[test]
fn values_may_be_spelt_as_on_the_command_line() {
    let plain = sweep(
        "[city]\nstyle = 'grid'\nblock_size = 50\ndensity = 1.0\n[simulate]\nmoves = 4\ncollisions = 'off'",
    );
    assert_eq!(
        plain,
        sweep(
            "\u{feff}[City]\r\nStyle = 'Grid'\r\nblock-size = '50'\r\ndensity = 1\r\n[simulate]\r\nmoves = '4'\r\ncollisions = false"
        )
    );
}

#[test]
fn mistakes_are_named() {
    for (spec, message) in [
        ("[city]\nstlye = 'grid'", "unknown key `stlye` in [city] (did you mean `style`?)"),
        ("[cty]", "did you mean `city`"),
        ("[city]\nseeds = [1]", "above the first table"),
        ("[city]\nstyle = 'gird'", "`style` in [city] cannot be \"gird\""),
        ("[city]\n[simulate]\nmoves = 6", "must be 8 or 4"),
        ("[city]\nstyle = []", "lists no values"),
        ("[city]\nsize = 'big'", "expected a size"),
        ("[city]\nsize = 200\nwidth = 300", "keep one"),
        ("[city]\ndensity = nan", "`density`"),
        ("seeds = -1\n[city]", "seeds must be"),
        ("seeds = { from = 0, to = 9000000000000 }\n[city]", "limit"),
        ("[route]", "no world"),
        ("[city]\nstyle = grid", "line 2"),
    ] {
        assert!(refusal(spec).contains(message), "{spec}: {}", refusal(spec));
    }
}
