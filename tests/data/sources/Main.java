/** A program whose lines 16 and 17 take three quarters and a quarter of its time. */
public class Main {
    static double sum;

    static double chain(int steps) {
        double value = 2;
        for (int step = 0; step < steps; step++)
            value = 1 + 3 / value;
        return value;
    }

    public static void main(String[] arguments) {
        double seconds = arguments.length > 0 ? Double.parseDouble(arguments[0]) : 3;
        long end = System.nanoTime() + (long) (seconds * 1e9);
        while (System.nanoTime() < end) {
            sum += chain(300_000);
            sum += chain(100_000);
        }
        System.out.println("done");
    }
}
