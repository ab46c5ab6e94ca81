import java.io.*;
import java.util.*;

class Solution {
    static int[][] turns = {{0, 1, 2, 3}, {2, 0, 3, 1}, {2, 3, 1, 0}, {1, 3, 0, 2}, {3, 2, 0, 1}, {2, 3, 0, 1}};

    public static void main(String[] args) throws IOException {
        System.setIn(new FileInputStream("res/sample_input.txt"));
        Scanner in = new Scanner(System.in);
        for (int t = 1, cases = in.nextInt(); t <= cases; t++) {
            int n = in.nextInt(), w = n + 2, best = 0;
            int[] board = new int[w * w], sums = new int[11], steps = {-w, 1, w, -1};
            Arrays.fill(board, 5);
            for (int i = 0; i < n * n; i++) {
                int at = (i / n + 1) * w + i % n + 1;
                if ((board[at] = in.nextInt()) >= 6) sums[board[at]] += at;
            }
            for (int pose = 0; pose < 4 * w * w; pose++) {
                if (board[pose / 4] != 0) continue;
                BitSet seen = new BitSet();
                int at = pose / 4, d = pose % 4;
                do {
                    int cell = board[at];
                    if (cell == -1) break;
                    if (cell >= 6) {
                        seen.set(at);
                        at = sums[cell] - at;
                        cell = 0;
                    }
                    if (turns[cell][d] != (d ^ 2)) seen.set(at);
                    at += steps[d = turns[cell][d]];
                } while (4 * at + d != pose);
                best = Math.max(best, seen.cardinality());
            }
            System.out.println("#" + t + " " + best);
        }
    }
}
