/** Keeps the variables of one line, and writes them down at the end. `snapshot.rs` reads that. */
final class GridjudgeValues {
    private static final int MAX_ITEMS = 8;
    private static final int MAX_LENGTH = 70;
    /** A program that passes the line so often may never end. */
    private static final int MANY = 10_000;

    private static int line;
    private static long count;
    private static Object[] pairs = {};

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(GridjudgeValues::write));
    }

    private GridjudgeValues() {}

    /** Each name is followed by its value. */
    static boolean note(int number, Object... latest) {
        line = number;
        pairs = latest;
        if (++count == MANY) {
            write();
        }
        return true;
    }

    private static void write() {
        java.util.StringJoiner rows = new java.util.StringJoiner(",");
        for (int at = 0; at < pairs.length; at += 2) {
            String text = shown(pairs[at + 1], 2);
            if (text != null) {
                rows.add("[" + quoted((String) pairs[at]) + "," + quoted(text) + ",\"\"]");
            }
        }
        new java.io.File("gridjudge-observer").mkdir();
        try (java.io.Writer file = new java.io.FileWriter("gridjudge-observer/snapshot")) {
            file.write("{\"line\":" + line + ",\"variables\":[" + rows + "]}");
        } catch (java.io.IOException error) {
            // The report then shows no values.
        }
    }

    /** Null for an object that only code of the solution's could describe. */
    private static String shown(Object value, int depth) {
        if (value instanceof CharSequence || value instanceof Character) {
            String quote = value instanceof Character ? "'" : "\"";
            return cut(quote + value + quote);
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return cut(String.valueOf(value));
        }
        if (value instanceof java.util.Map.Entry) {
            java.util.Map.Entry<?, ?> entry = (java.util.Map.Entry<?, ?>) value;
            return item(entry.getKey(), depth) + "=" + item(entry.getValue(), depth);
        }
        Object all = value instanceof java.util.Map ? ((java.util.Map<?, ?>) value).entrySet() : value;
        all = all instanceof java.util.Collection ? ((java.util.Collection<?>) all).toArray() : all;
        if (!all.getClass().isArray()) {
            return null;
        }
        int length = java.lang.reflect.Array.getLength(all);
        java.util.StringJoiner items = new java.util.StringJoiner(", ", "[", "]");
        for (int at = 0; at < length && at <= MAX_ITEMS; at++) {
            items.add(at < MAX_ITEMS ? item(java.lang.reflect.Array.get(all, at), depth) : "...");
        }
        String text = cut(items.toString());
        return text.contains("...") && depth == 2 ? text + " (length " + length + ")" : text;
    }

    private static String item(Object value, int depth) {
        String text = depth > 0 ? shown(value, depth - 1) : null;
        return text == null ? "..." : text;
    }

    private static String cut(String text) {
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH - 3) + "..." : text;
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars().forEach(letter -> json.append(String.format("\\u%04x", letter)));
        return json + "\"";
    }
}
