//! A bar chart of our times beside the peers'.

const LEFT: f64 = 130.0;
const DECADE: f64 = 150.0;
const ROW: usize = 44;
const TOP: usize = 44;
const SERIES: [(&str, &str); 2] = [("Fastest peer", "#b4b9c2"), ("Wayfield", "#2563c9")];

/// An SVG with two bars for each map: the peer's microseconds and ours, on a logarithmic scale.
pub fn bar_chart(title: &str, rows: &[(&str, [f64; 2])]) -> String {
    let (x_of, bottom) = (|us: f64| LEFT + DECADE * (us.log10() + 1.0), TOP + ROW * rows.len());
    let text = |x: f64, y: usize, more: &str, words: &str| {
        format!(r#"<text x="{x:.0}" y="{y}" {more}>{words}</text>"#)
    };
    let bar = |x: f64, y: usize, width: f64, fill: &str| {
        format!(r#"<rect x="{x}" y="{y}" width="{width:.0}" height="15" fill="{fill}"/>"#)
    };
    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {}" font-family="sans-serif" font-size="13" fill="#222">"##,
            bottom + 26
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        text(12.0, 25, r#"font-weight="bold""#, title),
    ];
    for us in [0.1, 1.0, 10.0, 100.0] {
        parts.push(format!(r##"<path d="M{:.0} {TOP}V{bottom}" stroke="#e2e4e8"/>"##, x_of(us)));
        parts.push(text(x_of(us), bottom + 16, r#"text-anchor="middle""#, &format!("{us} µs")));
    }
    for ((name, fill), x) in SERIES.into_iter().zip([530.0, 655.0]) {
        parts.extend([bar(x, 13, 15.0, fill), text(x + 21.0, 25, "", name)]);
    }
    for ((map, times), y) in rows.iter().zip((TOP + 5..).step_by(ROW)) {
        parts.push(text(LEFT - 8.0, y + 21, r#"text-anchor="end""#, map));
        for ((&us, (_, fill)), y) in times.iter().zip(SERIES).zip([y, y + 17]) {
            parts.extend([
                bar(LEFT, y, x_of(us) - LEFT, fill),
                text(x_of(us) + 5.0, y + 12, "", &format!("{us:.1}")),
            ]);
        }
    }
    parts.join("\n") + "\n</svg>\n"
}
