package programs;

/** Two threads do the same work, and then the main thread as much again elsewhere: 25, 25 and 50% of the time. */
public class Split {
    static volatile long sink;

    public static void main(String[] arguments) throws Exception {
        int rounds = Integer.parseInt(arguments[0]);
        Thread helper = new Thread(() -> work(rounds), "helper");
        helper.start();
        work(rounds);
        helper.join();
        work(2 * rounds);
        System.out.println(System.getProperty("greeting", "done"));
        if (arguments.length > 1) System.exit(Integer.parseInt(arguments[1]));
    }

    static void work(int rounds) {
        for (int round = 0; round < rounds; round++) sink = Mill.grind(round % 13 + 3);
    }
}

class Mill {
    static long grind(int divisor) {
        long sum = 0;
        for (int i = 1; i < 100_000; i++) sum += (sum + i) % divisor;
        return sum;
    }
}
