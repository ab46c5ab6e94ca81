import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Calls a method as LeetCode does. Arguments: its class, its name, the type of its cells. */
final class GridjudgeCall {
    private GridjudgeCall() {}

    public static void main(String[] arguments) throws Throwable {
        boolean takesChars = arguments[2].equals("Character");
        Class<?> owner = Class.forName(arguments[0]);
        Method method = owner.getDeclaredMethod(arguments[1], takesChars ? char[][].class : int[][].class);
        method.setAccessible(true);
        byte[] data = Files.readAllBytes(Paths.get("cases"));
        IntBuffer cases = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();

        try (OutputStream answers = new FileOutputStream("answers", true)) {
            answers.write('\n');
            while (cases.hasRemaining()) {
                int[][] grid = new int[cases.get()][cases.get()];
                for (int[] row : grid) {
                    cases.get(row);
                }
                Object solution = Modifier.isStatic(method.getModifiers()) ? null : create(owner);
                Object answer = method.invoke(solution, takesChars ? (Object) chars(grid) : grid);
                String line = answer instanceof int[] ? java.util.Arrays.toString((int[]) answer) : String.valueOf(answer);
                answers.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        System.exit(0);
    }

    /** An inner class needs an instance of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    private static char[][] chars(int[][] codes) {
        char[][] grid = new char[codes.length][];
        for (int row = 0; row < codes.length; row++) {
            grid[row] = new String(codes[row], 0, codes[row].length).toCharArray();
        }
        return grid;
    }
}
