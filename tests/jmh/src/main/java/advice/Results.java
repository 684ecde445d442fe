package advice;

import java.lang.annotation.Annotation;
import java.lang.reflect.*;
import java.math.*;
import java.util.*;
import org.openjdk.jmh.annotations.*;

/**
 * Prints, for each benchmark of the named classes, its name and a digest of what one call computes: its return value,
 * and what it leaves in its state. Where twins keep that in different forms, each has a method `…Result` that reads it.
 */
public class Results {
    public static void main(String[] classes) throws Exception {
        for (String name : classes) {
            for (Method benchmark : annotated(Class.forName(name), Benchmark.class))
                System.out.println(benchmark.getName() + " " + Arrays.deepHashCode(resultOf(benchmark).toArray()));
        }
    }

    static List<Object> resultOf(Method benchmark) throws Exception {
        Class<?> holder = benchmark.getDeclaringClass();
        Object instance = stateOf(holder);
        Object[] states = statesFor(benchmark);
        Object returned = benchmark.invoke(instance, states);
        // Advice that reorders floating-point steps says that the rounding may differ.
        List<Object> result = new ArrayList<>();
        result.add(returned instanceof Double value ? new BigDecimal(value, new MathContext(10)) : returned);
        result.addAll(numbersIn(instance));
        try {
            result.add(holder.getDeclaredMethod(benchmark.getName() + "Result", benchmark.getParameterTypes()).invoke(instance, states));
        } catch (NoSuchMethodException none) {
            for (Object state : states) result.addAll(numbersIn(state));
        }
        for (Object state : states) {
            for (Method tearDown : annotated(state.getClass(), TearDown.class)) tearDown.invoke(state);
        }
        return result;
    }

    static List<Object> numbersIn(Object state) throws Exception {
        List<Object> numbers = new ArrayList<>();
        for (Field field : state.getClass().getDeclaredFields()) {
            Object value = field.get(state);
            if (value instanceof Number) numbers.add(value.toString());
            else if (field.getType().isArray() && field.getType().componentType().isPrimitive()) numbers.add(value);
        }
        return numbers;
    }

    static Object[] statesFor(Method method) throws Exception {
        List<Object> states = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) states.add(stateOf(type));
        return states.toArray();
    }

    static Object stateOf(Class<?> type) throws Exception {
        Object state = type.getConstructor().newInstance();
        for (Method setup : annotated(type, Setup.class)) setup.invoke(state, statesFor(setup));
        return state;
    }

    static List<Method> annotated(Class<?> type, Class<? extends Annotation> annotation) {
        return Arrays.stream(type.getMethods()).filter(method -> method.isAnnotationPresent(annotation)).toList();
    }
}
