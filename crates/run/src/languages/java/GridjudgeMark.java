/** Follows a solution whose writes are to be reported. */
final class GridjudgeMark {
    private GridjudgeMark() {}

    static int of(int site, int key) {
        return of(site, Integer.valueOf(key));
    }

    /** Without this, a character would be appended as its number. */
    static char of(int site, char key) {
        return key;
    }

    static <T> T of(int site, T key) {
        java.lang.System.err.println("@mark " + site + " " + key);
        return key;
    }
}
