import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Calls a method as LeetCode does. Arguments: its types, its class, its name. An array may be a Java array or a list,
 * as the method chooses. Names from java.util are in full, since a solution's own classes share this package.
 */
final class GridjudgeCall {
    private static final java.util.Map<Class<?>, java.util.Map<String, Field>> FIELDS = new java.util.HashMap<>();
    private static final String[] NEXT = {"next"};
    private static final String[] CHILDREN = {"left", "right"};
    private static final StringBuilder LINE = new StringBuilder();
    private static ByteBuffer cases;

    private GridjudgeCall() {}

    public static void main(String[] arguments) throws Throwable {
        String[] kinds = arguments[1].split(",");
        Class<?> owner = Class.forName(arguments[2]);
        Method method = find(owner, arguments[3], kinds);
        Type[] types = method.getGenericParameterTypes();
        cases = ByteBuffer.wrap(Files.readAllBytes(Paths.get("cases"))).order(ByteOrder.LITTLE_ENDIAN);

        try (OutputStream answers = new FileOutputStream("answers", true)) {
            answers.write('\n');
            while (cases.hasRemaining()) {
                Object[] values = new Object[kinds.length];
                for (int at = 0; at < values.length; at++) {
                    values[at] = read(kinds[at], types[at]);
                }
                Object result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(owner), values);
                boolean isVoid = arguments[0].equals("void");
                LINE.setLength(0);
                write(isVoid ? kinds[0] : arguments[0], isVoid ? values[0] : result);
                answers.write(LINE.append('\n').toString().getBytes(StandardCharsets.UTF_8));
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        System.exit(0);
    }

    private static Method find(Class<?> owner, String name, String[] kinds) throws NoSuchMethodException {
        Method best = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == kinds.length;
            for (int at = 0; fits && at < kinds.length; at++) {
                fits = fits(kinds[at], method.getGenericParameterTypes()[at]);
            }
            if (fits && !method.isBridge() && (best == null || Modifier.isPublic(method.getModifiers()))) {
                best = method;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(name + " must take " + String.join(", ", kinds));
        }
        best.setAccessible(true);
        return best;
    }

    private static boolean fits(String kind, Type type) {
        if (kind.endsWith("[]")) {
            return itemType(type) != null && fits(itemKind(kind), itemType(type));
        }
        String name = raw(type).getSimpleName().toLowerCase(java.util.Locale.ROOT);
        return name.startsWith(kind.toLowerCase(java.util.Locale.ROOT)) && !raw(type).isArray()
                || kind.equals("int") && type == long.class;
    }

    private static String itemKind(String kind) {
        return kind.substring(0, kind.length() - 2);
    }

    /** Null unless it is an array, or can hold an ArrayList. */
    private static Type itemType(Type type) {
        if (type instanceof WildcardType) {
            return itemType(((WildcardType) type).getUpperBounds()[0]);
        }
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        if (type instanceof ParameterizedType && raw(type).isAssignableFrom(java.util.ArrayList.class)) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return raw(type).getComponentType();
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class) {
            return (Class<?>) type;
        }
        if (type instanceof WildcardType) {
            return raw(((WildcardType) type).getUpperBounds()[0]);
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(itemType(type)), 0).getClass();
        }
        return type instanceof ParameterizedType ? raw(((ParameterizedType) type).getRawType()) : Object.class;
    }

    private static Object read(String kind, Type type) throws ReflectiveOperationException {
        switch (kind) {
            case "int":
                return cases.getInt();
            case "long":
                return cases.getLong();
            case "double":
                return cases.getDouble();
            case "bool":
                return cases.getInt() == 1;
            case "char":
                return (char) cases.getInt();
            case "string":
                byte[] text = new byte[cases.getInt()];
                cases.get(text);
                return new String(text, StandardCharsets.UTF_8);
            case "ListNode":
                return readList(raw(type));
            case "TreeNode":
                return readTree(raw(type));
            default:
                return readArray(itemKind(kind), type);
        }
    }

    private static int[] readInts() {
        int[] numbers = new int[cases.getInt()];
        for (int at = 0; at < numbers.length; at++) {
            numbers[at] = cases.getInt();
        }
        return numbers;
    }

    private static Object readArray(String kind, Type type) throws ReflectiveOperationException {
        if (type == int[].class) {
            return readInts();
        }
        if (type == char[].class) {
            int[] codes = readInts();
            return new String(codes, 0, codes.length).toCharArray();
        }
        Type item = itemType(type);
        boolean isArray = raw(type).isArray();
        int count = cases.getInt();
        Object array = Array.newInstance(isArray ? raw(item) : Object.class, count);
        for (int at = 0; at < count; at++) {
            if (array instanceof Object[]) {
                ((Object[]) array)[at] = read(kind, item);
            } else {
                Array.set(array, at, read(kind, item));
            }
        }
        return isArray ? array : new java.util.ArrayList<>(java.util.Arrays.asList((Object[]) array));
    }

    private static Object readList(Class<?> type) throws ReflectiveOperationException {
        int[] values = readInts();
        Object head = null;
        for (int at = values.length - 1; at >= 0; at--) {
            Object node = node(type, values[at]);
            field(node, "next").set(node, head);
            head = node;
        }
        return head;
    }

    private static Object readTree(Class<?> type) throws ReflectiveOperationException {
        int[] numbers = readInts();
        Object[] nodes = new Object[numbers.length / 2];
        for (int at = 0; at < nodes.length; at++) {
            nodes[at] = node(type, numbers[2 * at]);
        }
        int child = 1;
        for (int at = 0; at < nodes.length; at++) {
            for (int side = 0; side < 2; side++) {
                boolean hasChild = (numbers[2 * at + 1] >> side & 1) == 1;
                field(nodes[at], CHILDREN[side]).set(nodes[at], hasChild ? nodes[child++] : null);
            }
        }
        return nodes.length == 0 ? null : nodes[0];
    }

    private static Object node(Class<?> type, int value) throws ReflectiveOperationException {
        Object node = create(type);
        field(node, "val").set(node, value);
        return node;
    }

    /** Uses its shortest constructor. That of an inner class takes an instance of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> shortest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (shortest == null || constructor.getParameterCount() < shortest.getParameterCount()) {
                shortest = constructor;
            }
        }
        Class<?>[] types = shortest.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            if (types[at] == type.getDeclaringClass()) {
                values[at] = create(types[at]);
            } else if (types[at].isPrimitive()) {
                values[at] = Array.get(Array.newInstance(types[at], 1), 0);
            }
        }
        shortest.setAccessible(true);
        return shortest.newInstance(values);
    }

    /** Null if the object has none of that name. Kotlin's are private. */
    private static Field field(Object node, String name) {
        java.util.Map<String, Field> fields = FIELDS.get(node.getClass());
        if (fields == null) {
            fields = new java.util.HashMap<>();
            for (Class<?> type = node.getClass(); type.getClassLoader() != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    field.setAccessible(true);
                    fields.putIfAbsent(field.getName(), field);
                }
            }
            FIELDS.put(node.getClass(), fields);
        }
        return fields.get(name);
    }

    /** Writes JSON, or else words. */
    private static void write(String kind, Object value) throws IllegalAccessException {
        boolean isWhole = value instanceof Integer || value instanceof Long || value instanceof Short;
        if (kind.endsWith("[]") && value != null && (value instanceof Iterable || value.getClass().isArray())) {
            writeArray(kind, value);
        } else if (isWhole && (kind.equals("int") || kind.equals("long"))
                || value instanceof Number && kind.equals("double")
                || value instanceof Boolean && kind.equals("bool")) {
            LINE.append(value);
        } else if (value instanceof String && kind.equals("string")
                || value instanceof Character && kind.equals("char")) {
            writeText(value.toString());
        } else if (kind.equals("ListNode") && (value == null || field(value, "next") != null)) {
            writeNodes(value, NEXT);
        } else if (kind.equals("TreeNode") && (value == null || field(value, "left") != null)) {
            writeNodes(value, CHILDREN);
        } else {
            boolean isPlain = value == null || value instanceof Number || value instanceof Boolean;
            LINE.append(isPlain ? value : value.getClass().getSimpleName());
            LINE.append(" (not of the type ").append(kind).append(')');
        }
    }

    private static void writeArray(String kind, Object array) throws IllegalAccessException {
        String item = itemKind(kind);
        int start = LINE.append('[').length();
        if (array instanceof int[] && item.equals("int")) {
            for (int number : (int[]) array) {
                LINE.append(number).append(',');
            }
        } else if (array instanceof Iterable) {
            for (Object value : (Iterable<?>) array) {
                write(item, value);
                LINE.append(',');
            }
        } else {
            for (int at = 0; at < Array.getLength(array); at++) {
                write(item, Array.get(array, at));
                LINE.append(',');
            }
        }
        LINE.setLength(Math.max(start, LINE.length() - 1));
        LINE.append(']');
    }

    private static void writeText(String text) {
        LINE.append('"');
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') {
                LINE.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            } else {
                LINE.append(letter);
            }
        }
        LINE.append('"');
    }

    private static void writeNodes(Object root, String[] links) throws IllegalAccessException {
        if (hasCycle(root, null, 1, links)) {
            LINE.append(links == NEXT ? "a list with a cycle" : "a tree with a cycle");
            return;
        }
        java.util.List<Object> nodes = new java.util.ArrayList<>();
        nodes.add(root);
        int end = LINE.append('[').length();
        for (int at = 0; at < nodes.size(); at++) {
            Object node = nodes.get(at);
            LINE.append(at == 0 ? "" : ",").append(node == null ? null : field(node, "val").get(node));
            for (int link = 0; node != null && link < links.length; link++) {
                nodes.add(field(node, links[link]).get(node));
                end = LINE.length();
            }
        }
        LINE.setLength(end);
        LINE.append(']');
    }

    private static boolean hasCycle(Object node, Object above, int depth, String[] links) throws IllegalAccessException {
        boolean isFound = node != null && node == above;
        for (int link = 0; node != null && !isFound && link < links.length; link++) {
            Object next = field(node, links[link]).get(node);
            isFound = hasCycle(next, (depth & depth - 1) == 0 ? node : above, depth + 1, links);
        }
        return isFound;
    }
}
