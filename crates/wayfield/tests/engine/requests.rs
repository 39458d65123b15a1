//! Single cases of the options: their edges, and what is refused.

use wayfield::{
    CostTable, Diagonals, End, Finder, Grid, Layer, Moves, Outcome, Query, QueryError, Search,
    Size, Strategy,
};

fn finder(drawing: &str) -> Finder {
    Finder::new(drawing.parse().unwrap())
}

#[test]
fn a_bad_cost_is_an_error_that_names_the_cell() {
    for cost in [f64::NAN, -1.0, f64::NEG_INFINITY] {
        let error = Grid::from_costs(Layer::from_values(2, 2, vec![1.0, 0.0, 1.0, cost]).unwrap());
        assert!(error.unwrap_err().to_string().contains("(1, 1)"));
        let error = finder("..").edit(|map| map.set_cost((1, 0), cost));
        assert!(error.unwrap_err().to_string().contains("(1, 0)"));
        assert!(CostTable::open().with(7, cost).unwrap_err().to_string().contains("class 7"));
    }
}

#[test]
fn the_least_and_greatest_floats_are_costs() {
    for cost in [5e-324, 1e-300, 1e300, f64::MAX / 4.0] {
        let mut finder = Finder::new(Grid::from_costs(Layer::filled(4, 2, cost)).unwrap());
        crate::prepare_for(&mut finder, &Query::at((0, 0)));
        assert_eq!(finder.find((0, 0), (3, 0)).unwrap().unwrap().cost(), 3.0 * cost);
    }
    let finder = Finder::new(Grid::from_costs(Layer::filled(4, 1, f64::MAX)).unwrap());
    assert_eq!(finder.find((0, 0), (3, 0)), Err(QueryError::Overflow));
}

#[test]
fn long_weighted_paths_stay_within_a_millionth() {
    let costs: Vec<f64> = (0..60_000).map(|i| 0.1 + f64::from(i % 7) / 3.0).collect();
    let finder = Finder::new(
        Grid::from_costs(Layer::from_values(60_000, 1, costs.clone()).unwrap()).unwrap(),
    );
    let sum: f64 = costs[1..].iter().sum();
    assert!((finder.find((0, 0), (59_999, 0)).unwrap().unwrap().cost() - sum).abs() < 1e-6);
    assert!(
        (finder.reach(&Query::at((0, 0))).unwrap().cost((59_999, 0)).unwrap() - sum).abs() < 1e-6
    );
}

#[test]
fn options_that_cannot_be_served_together_are_refused() {
    let (finder, query) = (finder("..2 ..."), || Query::new((0, 0), (2, 1)));
    for query in [
        query().strategy(Strategy::Jumps),
        query().moves(Moves::Four).diagonals(Diagonals::Always),
        query().any_angle().diagonals(Diagonals::OneSideFree),
        query().any_angle().turn_penalty(1.0),
        query().fewest_turns().strategy(Strategy::Canonical),
    ] {
        assert!(matches!(finder.query(&query), Err(QueryError::Conflict(..))), "{query:?}");
    }
    for query in [query(), Query::at((0, 0)).partial(), Query::at((0, 0)).via([(1, 1)])] {
        assert!(matches!(finder.field(&query), Err(QueryError::Conflict(..))), "{query:?}");
    }
    for query in
        [query().max_cost(f64::NAN), query().turn_penalty(-1.0), query().size(Size::Square(0))]
    {
        assert!(matches!(finder.query(&query), Err(QueryError::Value { .. })), "{query:?}");
    }
}

#[test]
fn a_unit_that_does_not_fit_at_an_end_is_told_so() {
    let finder = finder("... ... ...");
    for size in [Size::Square(3), Size::Square(u16::MAX), Size::Radius(2.0), Size::Radius(1e300)] {
        let closed = QueryError::Closed { end: End::Start, cell: (1, 1).into() };
        assert_eq!(finder.query(&Query::at((1, 1)).size(size)), Err(closed));
    }
}

#[test]
fn a_repeated_stop_adds_nothing() {
    let (finder, query) = (finder(".... ...."), Query::new((0, 0), (3, 0)));
    let once = finder.query(&query.clone().via([(1, 1)])).unwrap();
    assert_eq!(finder.query(&query.via([(0, 0), (1, 1), (1, 1), (3, 0)])).unwrap(), once);
}

#[test]
fn a_path_that_costs_just_the_limit_is_found() {
    for drawing in ["....", ".111", ".2.."] {
        let (finder, query) = (finder(drawing), Query::new((0, 0), (3, 0)));
        let cost = finder.query(&query).unwrap().unwrap().cost();
        assert!(finder.query(&query.clone().max_cost(cost)).unwrap().is_some());
        assert!(finder.query(&query.clone().max_cost(cost - 1e-6)).unwrap().is_none());
        let partial = finder.query(&query.partial().max_cost(cost - 1.0)).unwrap().unwrap();
        assert_eq!((partial.cost(), partial.is_partial()), (cost - 1.0, true));
    }
}

#[test]
fn a_partial_path_floods_nothing() {
    let mut finder = Finder::new(Grid::new(300, 300).unwrap());
    finder.edit(|map| map.block((20, 20))).unwrap();
    let (query, mut expanded) =
        (Query::new((10, 20), (20, 20)).partial().strategy(Strategy::AStar), 0);
    let path = finder.watch(&query, &mut |_| expanded += 1).unwrap().unwrap();
    assert!(path.is_partial() && path.cost() == 9.0 && expanded < 50);
}

#[test]
fn a_paused_search_and_a_field_notice_an_edit() {
    let mut finder = finder("........ ........");
    let (mut search, field) =
        (Search::new(Query::new((0, 0), (7, 0))), finder.field(&Query::at((0, 0))).unwrap());
    assert_eq!((search.advance(&finder, 2), search.path()), (Ok(None), None));
    assert_eq!(search.advance(&finder.clone(), 2), Err(QueryError::Stale));
    assert!(field.is_current(&finder));
    finder.edit(|map| map.set_cost((7, 0), 3.0)).unwrap();
    assert_eq!(
        (search.advance(&finder, 99), field.is_current(&finder)),
        (Err(QueryError::Stale), false)
    );
    search.restart(search.query().clone());
    assert_eq!(search.advance(&finder, 99), Ok(Some(Outcome::Found)));
    assert_eq!(search.path().unwrap().cost(), 9.0);
}
