package dev.samerows.cli.internal.server;

import dev.samerows.judge.Judge;
import dev.samerows.rewards.RewardScheme;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves a judge over HTTP, for trainers outside the JVM. The routes are in docs/server.md.
 * Thread-safe. It never closes its judge: close the server first.
 */
public final class Server implements AutoCloseable {
  /** The port that the Python client expects. */
  public static final int DEFAULT_PORT = 8765;

  private static final int IDLE_SECONDS = 120;
  private static final int CHUNK_BYTES = 1 << 16;
  private static final Duration LAST_REPLIES = Duration.ofSeconds(2);

  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Math.max(1, Runtime.getRuntime().availableProcessors() / 8),
          new DefaultThreadFactory("samerows-http", true),
          NioIoHandler.newFactory());

  // The load bounds this: a thread for each open request, which mostly waits for the judge.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new DefaultThreadFactory("samerows-request", true));

  private final Load load;
  private final Duration drainTimeout;
  private final InetSocketAddress address;

  private Server(Builder settings) throws IOException {
    load = new Load(settings.maxRequests, settings.maxBodyBytes);
    drainTimeout = settings.drainTimeout;
    Metrics metrics = new Metrics(settings.judge.counters(), load);
    Router router =
        new Router(settings.judge, new Databases(settings.databases), settings.scheme, metrics);
    Connection.Shared shared =
        new Connection.Shared(router, new Access(settings.token), load, metrics, threads);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new IdleStateHandler(0, 0, IDLE_SECONDS),
                            new HttpServerCodec(
                                new HttpDecoderConfig().setMaxChunkSize(CHUNK_BYTES)),
                            new Connection(shared));
                  }
                })
            .bind(settings.address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      stopLoops();
      throw new IOException(bound.cause().getMessage(), bound.cause());
    }
    address = (InetSocketAddress) bound.channel().localAddress();
  }

  /** Starts building a server for the databases in a folder. */
  public static Builder builder(Judge judge, Path databases) {
    return new Builder(judge, databases);
  }

  /** Returns where it listens, with the port that it got. */
  public InetSocketAddress address() {
    return address;
  }

  /**
   * Drains, then stops. New requests get 503 while the open ones finish. Those that outlast the
   * drain timeout are stopped, and get 503 too.
   */
  @Override
  public void close() {
    try {
      load.drain(drainTimeout);
      threads.shutdownNow();
      load.drain(LAST_REPLIES);
    } catch (InterruptedException e) {
      threads.shutdownNow();
      Thread.currentThread().interrupt();
    }
    stopLoops();
  }

  private void stopLoops() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  /** The settings of a server. Not thread-safe. */
  public static final class Builder {
    private final Judge judge;
    private final Path databases;
    private InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), DEFAULT_PORT);
    private @Nullable String token;
    private RewardScheme scheme = RewardScheme.binary();
    private long maxBodyBytes = 32L << 20;
    private int maxRequests = 1024;
    private Duration drainTimeout = Duration.ofSeconds(25);

    private Builder(Judge judge, Path databases) {
      this.judge = Objects.requireNonNull(judge, "judge");
      this.databases = Objects.requireNonNull(databases, "databases");
    }

    /** Sets where to listen: loopback and port 8765 by default. Port 0 takes a free one. */
    public Builder address(InetSocketAddress address) {
      if (address.isUnresolved()) {
        throw new IllegalArgumentException("no such host: " + address.getHostString());
      }
      this.address = address;
      return this;
    }

    /** Sets the secret that clients must send. Any address but loopback needs one. */
    public Builder token(String token) {
      if (token.isEmpty() || !token.chars().allMatch(c -> c > ' ' && c <= '~')) {
        throw new IllegalArgumentException("a token is one word of printable ASCII");
      }
      this.token = token;
      return this;
    }

    /** Sets the scheme of requests that name no preset. The default is binary. */
    public Builder scheme(RewardScheme scheme) {
      this.scheme = Objects.requireNonNull(scheme, "scheme");
      return this;
    }

    /** Sets the largest body: 32 MiB by default. Open requests may hold four times as much. */
    public Builder maxBodyBytes(long bytes) {
      this.maxBodyBytes = within("the largest body", bytes, 1, 1 << 30);
      return this;
    }

    /** Sets how many requests may be open before others get 429. The default is 1,024. */
    public Builder maxRequests(int requests) {
      this.maxRequests = (int) within("the number of open requests", requests, 1, 16_384);
      return this;
    }

    /** Sets how long {@link Server#close} lets open requests run. The default is 25 seconds. */
    public Builder drainTimeout(Duration timeout) {
      within("the drain timeout in seconds", timeout.toSeconds(), 0, 86_400);
      this.drainTimeout = timeout;
      return this;
    }

    /**
     * Starts listening. The caller must close the server.
     *
     * @throws IllegalArgumentException if the address is not loopback and there is no token
     * @throws IOException if the address cannot be bound
     */
    public Server start() throws IOException {
      if (token == null && !address.getAddress().isLoopbackAddress()) {
        throw new IllegalArgumentException(
            address.getHostString() + " is not loopback, so it needs a token");
      }
      return new Server(this);
    }

    private static long within(String name, long value, long least, long most) {
      if (value < least || value > most) {
        throw new IllegalArgumentException(
            name + " must be from " + least + " to " + most + ": " + value);
      }
      return value;
    }
  }
}
