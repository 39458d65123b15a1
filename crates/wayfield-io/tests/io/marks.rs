use wayfield::Cell;
use wayfield_io::load_marked_cells;

const LEVEL: &str = r#"<map infinite="1" width="1" height="1" tilewidth="10" tileheight="10">
<layer name="Spawn"><data encoding="csv">
  <chunk x="-2" y="-1" width="4" height="2">0,0,0,7, 0,0,0,0</chunk>
</data></layer>
<objectgroup name="Places">
  <object name="spawn" x="-20" y="0"><point/></object>
  <object name="exit" x="-5" y="0" width="10" height="10"/>
  <object name="far" x="900" y="0"/>
</objectgroup></map>"#;

#[test]
fn layers_and_objects_of_one_name_give_their_cells_on_the_grid() {
    let level = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&level, LEVEL).unwrap();
    let cells = |name| load_marked_cells(&level, name);
    assert_eq!(cells("SPAWN").unwrap(), [(3, 0), (0, 1)].map(Cell::from));
    assert_eq!(cells("exit").unwrap(), [(1, 1), (2, 1)].map(Cell::from));
    for name in ["far", "gate"] {
        let message = cells(name).unwrap_err().to_string();
        assert!(message.contains(r#"Objects: "exit", "far", "spawn""#), "{message}");
    }
}
