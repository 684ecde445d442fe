package programs;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import java.net.*;
import java.util.*;

/** Prints its port on loopback, and answers until it is ended. With two numbers, that many threads each make that many answers. */
public class Server {
    record Row(int id, String label) {}

    static byte[] answer() {
        List<Row> rows = new ArrayList<>();
        for (int id = 0; id < 5000; id++) rows.add(new Row(id, String.format("row %05d", id)));
        return new Gson().toJson(rows).getBytes();
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            Runnable work = () -> { for (int i = Integer.parseInt(arguments[1]); i > 0; i--) answer(); };
            for (int i = Integer.parseInt(arguments[0]); i > 0; i--) new Thread(work).start();
            return;
        }
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = answer();
            exchange.sendResponseHeaders(200, body.length);
            try (exchange) { exchange.getResponseBody().write(body); }
        });
        server.start();
        System.out.println(server.getAddress().getPort());
    }
}
