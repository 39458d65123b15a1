use wayfield_gen::{Noise, Style};
use wayfield_viewer::{Answer, Generator, Options, Origin, Source, Tool, Viewer, scene::Chunk};

use crate::{FLOOR, TOWN, failure, open, paint};

fn edited() -> Viewer {
    let mut viewer = open(FLOOR);
    paint(&mut viewer, Tool::Wall, (5, 5), (30, 5));
    paint(&mut viewer, Tool::Cost, (5, 15), (30, 15));
    viewer
}

#[test]
fn each_setting_makes_a_new_world_that_its_link_and_command_make_too() {
    let mut viewer = open(TOWN);
    let changes: [fn(&mut wayfield_viewer::Design); 9] = [
        |design| design.seed = u64::MAX,
        |design| design.city.style = Style::Suburb,
        |design| (design.city.density, design.city.river) = (0.8125, false),
        |design| (design.city.width, design.city.block_size) = (150, 30),
        |design| design.generator = Generator::Blocks,
        |design| design.blocks.walls = 0.1 + 0.2,
        |design| design.generator = Generator::Paths,
        |design| design.paths.noise = Noise::White,
        |design| design.paths.noise_deviation = 3.0,
    ];
    for change in changes {
        let before = viewer.world().clone();
        change(&mut viewer.design);
        viewer.settle();
        let design = viewer.design;
        assert!(*viewer.world() != before, "{design:?}");
        assert!(open(&format!("{}&bots=0", design.query())).world() == viewer.world());

        let command = design.command_line().replace(" generate ", " --world ");
        let words = command.split(' ').take_while(|&word| word != "-o");
        assert_eq!(Options::from_args(words).unwrap().design().query(), design.query());
    }
}

#[test]
fn settings_that_make_no_world_keep_the_present_one() {
    let mut viewer = open(TOWN);
    for (side, reason) in [(20, "126"), (9000, "too large to view"), (usize::MAX, "too large")] {
        viewer.design.city.width = side;
        viewer.settle();
        assert!(failure(&viewer).contains(reason), "{}", failure(&viewer));
        assert_eq!(viewer.world().grid.width(), 200);
    }
}

#[test]
fn a_bad_file_shows_its_error_and_keeps_the_world_with_its_edits() {
    let mut viewer = edited();
    let before = viewer.world().clone();
    let torn = b"type octile\nheight 2\nwidth 2\nmap\n..\n".to_vec();
    viewer.open(Source::Bytes(vec![("torn.map".into(), torn)]));
    viewer.answer(Answer::Discard);
    viewer.settle();
    assert!(failure(&viewer).contains("torn.map"));
    assert!(*viewer.world() == before && viewer.is_unsaved());
}

#[test]
fn nothing_ends_an_edited_world_without_asking() {
    let endings: [fn(&mut Viewer); 3] = [
        |viewer| viewer.design.seed += 1,
        |viewer| viewer.open(Source::Bytes(vec![("a.txt".into(), b"..#\n...".to_vec())])),
        Viewer::quit,
    ];
    for end in endings {
        let mut viewer = edited();
        let (world, design) = (viewer.world().clone(), viewer.design);
        for answer in [Answer::Cancel, Answer::Discard] {
            end(&mut viewer);
            viewer.settle();
            assert!(viewer.is_asking() && !viewer.has_quit() && *viewer.world() == world);
            viewer.answer(answer);
            viewer.settle();
            let is_kept = !viewer.has_quit() && *viewer.world() == world && viewer.design == design;
            assert_eq!((viewer.is_asking(), is_kept), (false, answer == Answer::Cancel));
        }
    }
}

#[test]
fn only_a_file_that_holds_the_edits_answers_the_question() {
    let (mut viewer, folder) = (edited(), tempfile::tempdir().unwrap());
    viewer.quit();
    for name in ["no/such/folder.wayfield", "picture.svg", "no-costs.map"] {
        viewer.save(folder.path().join(name));
        viewer.settle();
        assert!(
            !failure(&viewer).is_empty() && viewer.is_unsaved() && !viewer.has_quit(),
            "{name}"
        );
    }
    let path = folder.path().join("whole.wayfield");
    viewer.save(path.clone());
    viewer.settle();
    assert!(viewer.has_quit() && !viewer.is_unsaved());

    let mut other = open(TOWN);
    other.open(Source::Path(path));
    other.settle();
    assert_eq!(other.world().grid, viewer.world().grid);
}

#[test]
fn a_city_that_was_cut_into_is_drawn_the_same_from_its_file() {
    let (mut viewer, folder) = (open(TOWN), tempfile::tempdir().unwrap());
    paint(&mut viewer, Tool::Erase, (0, 100), (199, 100));
    paint(&mut viewer, Tool::Wall, (100, 0), (100, 199));
    let chunks = |viewer: &Viewer| -> Vec<Chunk> {
        viewer.scene().chunks().iter().map(|chunk| Chunk::clone(chunk)).collect()
    };
    let (before, path) = (chunks(&viewer), folder.path().join("town.wayfield"));
    viewer.save(path.clone());
    viewer.settle();
    viewer.open(Source::Path(path));
    viewer.settle();
    assert_eq!(viewer.origin(), &Origin::File("town.wayfield".into()));
    assert!(chunks(&viewer) == before);
}

#[test]
fn undoing_past_a_save_is_an_unsaved_edit() {
    let (mut viewer, folder) = (edited(), tempfile::tempdir().unwrap());
    viewer.save(folder.path().join("a.wayfield"));
    viewer.settle();
    viewer.undo();
    assert!(viewer.is_unsaved());
    viewer.redo();
    assert!(!viewer.is_unsaved());
}
