package gridjudge;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a program for each line on stdin, in a class loader of its own. Arguments: the folder or jar of its classes,
 * and its main class. Its uses of System, Runtime, IO and FileDescriptor go to the stand-ins below. Whatever they lack,
 * and any thread that outlives a run, ends this server.
 */
public final class Warm extends ClassLoader {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final long STACK_BYTES = 64 << 20;
    private static final long GRACE_MILLISECONDS = 2000;
    private static volatile int status;
    private static volatile boolean hasExited;
    private static volatile FileOutputStream output;

    private Warm() {
        super(Warm.class.getClassLoader());
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintStream replies = System.out;
        Path classes = Paths.get(arguments[0]);
        if (!Files.isDirectory(classes)) {
            classes = FileSystems.newFileSystem(classes, (ClassLoader) null).getPath("/");
        }
        for (Path file : Files.newDirectoryStream(classes, "*.class")) {
            CLASSES.put(file.getFileName().toString().replace(".class", ""), redirected(Files.readAllBytes(file)));
        }
        ThreadGroup threads = new ThreadGroup("main") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                report(thrown);
            }
        };
        replies.print("0\n");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] words = line.split("\t", -1);
            run(threads, arguments[1], Arrays.copyOfRange(words, 1, words.length));
            replies.print(status + "\n");
        }
    }

    private static void run(ThreadGroup threads, String name, String[] words) throws IOException, InterruptedException {
        try (FileInputStream in = new FileInputStream("stdin");
                FileOutputStream out = new FileOutputStream("stdout", true);
                FileOutputStream err = new FileOutputStream("stderr", true)) {
            status = 0;
            hasExited = false;
            output = out;
            Lines.reader = null;
            Descriptors.in = in.getFD();
            Descriptors.out = out.getFD();
            Descriptors.err = err.getFD();
            Host.setIn(new BufferedInputStream(in));
            Host.setOut(new PrintStream(new BufferedOutputStream(out, 128), true));
            Host.setErr(new PrintStream(err, true));
            new Thread(threads, () -> start(name, words), "main", STACK_BYTES).start();
            await(threads);
        }
    }

    private static void start(String name, String[] words) {
        try {
            Class<?> type = new Warm().loadClass(name);
            Method main = mainOf(type);
            main.setAccessible(true);
            Object owner = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                owner = constructor.newInstance();
            }
            main.invoke(owner, main.getParameterCount() == 0 ? new Object[0] : new Object[] {words});
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            status = hasExited ? status : 1;
            report(thrown.getCause());
        } catch (Exit exit) {
            report(exit);
        } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
            giveUp();
        }
    }

    private static Method mainOf(Class<?> type) throws NoSuchMethodException {
        try {
            return type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            return type.getDeclaredMethod("main");
        }
    }

    private static void await(ThreadGroup threads) throws InterruptedException {
        Thread[] alive = new Thread[1];
        long waited = 0;
        while (threads.enumerate(alive) > 0) {
            waited += hasExited ? 10 : 0;
            // A real process would not wait for either.
            if (waited > GRACE_MILLISECONDS || alive[0].isDaemon()) {
                giveUp();
            }
            alive[0].join(10);
        }
    }

    private static void report(Throwable thrown) {
        if (thrown instanceof LinkageError) {
            giveUp();
        }
        if (!hasExited) {
            Host.err.println(thrown);
        }
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            byte[] bytes = CLASSES.get(name);
            Class<?> loaded = bytes == null ? super.loadClass(name, resolve) : findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Rewrites the strings in a class file's constant pool. */
    private static byte[] redirected(byte[] bytes) throws IOException {
        // The size of each kind of constant, by its tag.
        int[] sizes = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(changed);
        out.writeLong(in.readLong());
        int count = in.readUnsignedShort();
        out.writeShort(count);
        for (int index = 1; index < count; index++) {
            int tag = in.read();
            out.write(tag);
            if (tag == 1) {
                out.writeUTF(redirected(in.readUTF()));
            }
            out.write(bytes, bytes.length - in.available(), in.skipBytes(sizes[tag]));
            index += sizes[tag] / 8;
        }
        out.write(bytes, bytes.length - in.available(), in.available());
        return changed.toByteArray();
    }

    private static String redirected(String constant) {
        switch (constant) {
            case "java/lang/System":
                return "gridjudge/Warm$Host";
            case "java/lang/Runtime":
                return "gridjudge/Warm$Machine";
            case "java/lang/IO":
            case "java/io/IO":
                return "gridjudge/Warm$Lines";
            case "java/io/FileDescriptor":
                return "gridjudge/Warm$Descriptors";
            case "/dev/stdin":
            case "/dev/stdout":
                return constant.substring("/dev/".length());
            default:
                return constant.replace("Ljava/lang/Runtime;", "Lgridjudge/Warm$Machine;");
        }
    }

    /** Unwinds the thread that exits. Its stdout is closed by then, so catching this changes nothing. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }

    /** Stands in for FileDescriptor. */
    public static final class Descriptors {
        public static FileDescriptor in;
        public static FileDescriptor out;
        public static FileDescriptor err;

        private Descriptors() {}
    }

    /** Stands in for IO, which would keep the first run's reader. */
    public static final class Lines {
        private static BufferedReader reader;

        private Lines() {}

        public static synchronized String readln() throws IOException {
            reader = reader == null ? new BufferedReader(new InputStreamReader(Host.in, "UTF-8")) : reader;
            return reader.readLine();
        }

        public static void print(Object value) {
            Host.out.print(value);
            Host.out.flush();
        }

        public static void println(Object value) {
            Host.out.println(value);
        }

        public static void println() {
            Host.out.println();
        }
    }

    /** Stands in for Runtime. */
    public static final class Machine {
        private Machine() {}

        public static Machine getRuntime() {
            return new Machine();
        }

        public void exit(int code) throws IOException {
            Host.exit(code);
        }

        public void halt(int code) throws IOException {
            Host.exit(code);
        }
    }

    /** Stands in for System. */
    public static final class Host {
        public static InputStream in;
        public static PrintStream out;
        public static PrintStream err;

        private Host() {}

        public static synchronized void exit(int code) throws IOException {
            status = hasExited ? status : code & 0xff;
            hasExited = true;
            output.close();
            throw new Exit();
        }

        public static void setIn(InputStream stream) {
            System.setIn(in = stream);
        }

        public static void setOut(PrintStream stream) {
            System.setOut(out = stream);
        }

        public static void setErr(PrintStream stream) {
            System.setErr(err = stream);
        }

        public static void arraycopy(Object source, int from, Object target, int to, int length) {
            System.arraycopy(source, from, target, to, length);
        }

        /** It is only a hint, and a real one would cost more than a run. */
        public static void gc() {}

        public static int identityHashCode(Object object) {
            return System.identityHashCode(object);
        }

        public static long currentTimeMillis() {
            return System.currentTimeMillis();
        }

        public static long nanoTime() {
            return System.nanoTime();
        }

        public static String lineSeparator() {
            return System.lineSeparator();
        }

        public static String getProperty(String name) {
            return System.getProperty(name);
        }

        public static String getenv(String name) {
            return System.getenv(name);
        }
    }
}
