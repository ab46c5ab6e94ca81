/** Follows a solution whose writes are to be reported. */
final class GridjudgeMark {
    private GridjudgeMark() {}

    static int of(int site, int key) {
        return of(site, Integer.valueOf(key));
    }

    static <T> T of(int site, T key) {
        java.lang.System.err.println("@mark " + site + " " + key);
        return key;
    }
}
