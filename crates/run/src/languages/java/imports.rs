//! The imports that a program copied from a blog leaves out.

use crate::source::Source;

/// What to import, and the classes that call for it.
const KNOWN: [(&str, &str); 6] = [
    (
        "java.io.*",
        "Buffered(Reader|Writer|InputStream|OutputStream)|(In|Out)putStream(Reader|Writer)?|\
         IOException|PrintWriter|StreamTokenizer|File(InputStream|Reader|NotFoundException)?|\
         DataInputStream",
    ),
    (
        "java.util.*",
        "Scanner|StringTokenizer|Arrays|Collections|(Array|Linked)?List|(Priority)?Queue|\
         (Array)?Deque|Stack|(Hash|Tree|LinkedHash|Sorted|Navigable|Enum)?(Map|Set)|Comparator|\
         Objects|(List)?Iterator|BitSet|StringJoiner|Random|Optional(Int)?|Vector|Collection|Locale",
    ),
    ("java.util.stream.*", "(Int)?Stream|Collectors"),
    ("java.util.function.*", "(Bi)?(Function|Predicate|Consumer)|Supplier"),
    ("java.math.*", "BigInteger|BigDecimal"),
    ("java.awt.Point", "Point"),
];

pub(super) fn missing(source: &Source) -> Vec<&'static str> {
    let is_missing = |(import, classes): &(&str, &str)| {
        let (package, _) = import.rsplit_once('.').unwrap_or_default();
        let uses = format!(
            r"\b(?:new|throws)\s+({classes})\b|[^.\w]({classes})(?:\s*<[\w\s,<>\[\]]*>|\.\w+\(|\s+\w+\s*[=;,)])"
        );
        let is_known = |class: &String| {
            source.has(&format!(
                r"\b(class|interface|record|enum)\s+{class}\b|\bimport\s+({package}\.\*|[\w.]+\.{class}\b)"
            ))
        };
        !source.groups(&uses).iter().all(is_known)
    };
    KNOWN.into_iter().filter(is_missing).map(|(import, _)| import).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_classes_that_are_used_and_unknown_are_imported() {
        for (text, expected) in [
            (
                "void f() throws IOException { Arrays.fill(a, 0); }",
                &["java.io.*", "java.util.*"][..],
            ),
            (
                "import java.util.Queue; class A { Queue<int[]> q = new LinkedList<>(); }",
                &["java.util.*"],
            ),
            ("import java.util.*; class A { Queue<Point> q; Point p; class Point {} }", &[]),
            (" int[][] Map; int n = Map.length; java.util.List<A> a; // new Scanner", &[]),
        ] {
            assert_eq!(missing(&Source::new(text, crate::quoting::JAVA)), expected, "{text}");
        }
    }
}
