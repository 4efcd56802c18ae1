package dev.samerows.cli.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;

/** One connection to a server, on which a test decides every byte and when to hang up. */
final class Wire implements AutoCloseable {
  record Answer(int status, String head, String body) {}

  private final Socket socket;
  private final InputStream in;

  Wire(Server server) throws IOException {
    socket = new Socket(server.address().getAddress(), server.address().getPort());
    socket.setSoTimeout(60_000);
    in = new BufferedInputStream(socket.getInputStream());
  }

  Wire send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  Wire post(String path, String body, String... headers) throws IOException {
    StringBuilder head = new StringBuilder("POST " + path + " HTTP/1.1\r\n");
    for (String header : headers) {
      head.append(header).append("\r\n");
    }
    return send(head + "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
  }

  Answer get(String path) throws IOException {
    return send("GET " + path + " HTTP/1.1\r\n\r\n").read();
  }

  Answer read() throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new IOException("closed");
      }
      head.append((char) next);
    }
    String length = head.toString().replaceAll("(?s).*content-length: (\\d+).*|.+", "$1");
    byte[] body = in.readNBytes(Integer.parseInt("0" + length));
    return new Answer(
        Integer.parseInt(head.substring(9, 12)), head.toString(), new String(body, UTF_8));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
