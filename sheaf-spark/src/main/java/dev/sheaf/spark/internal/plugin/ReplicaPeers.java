package dev.sheaf.spark.internal.plugin;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.BlockReplicationPolicy;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Keeps replicas away from executors on which the plug-in has not run yet.
 *
 * <p>An executor accepts blocks before it runs its plug-ins, and would read them with Spark's own
 * serializer and codec. Sheaf has no code there yet, so the sender must prevent that. Spark asks
 * the replication policy where to put every copy of a cached block, whether for its storage level,
 * after a loss or for decommissioning. This wrapper offers the policy only ready peers, and waits
 * for starting ones if the block needs them. Migrated shuffle files are safe, since they are stored
 * without being read.
 *
 * <p>It is a proxy because the policy's signature differs between Scala 2.12 and 2.13.
 */
public final class ReplicaPeers implements InvocationHandler {
  private static final int PEERS_ARGUMENT = 1;
  private static final int COPIES_ARGUMENT = 4;
  private static final long POLL_MILLIS = 50;

  /** The name under which Spark lists its fallback storage as a peer. It runs no plug-in. */
  private static final String FALLBACK_STORAGE = "fallback";

  private final SparkEnv env;
  private final BlockReplicationPolicy policy;
  private final ReadyExecutors.Driver driver;
  private final long timeoutNanos;
  private final Set<String> ready = ConcurrentHashMap.newKeySet();

  /** When each peer was first waited for, so that a stuck one delays one block and not all. */
  private final Map<String, Long> awaitedSince = new ConcurrentHashMap<>();

  private ReplicaPeers(SparkEnv env, BlockReplicationPolicy policy, ReadyExecutors.Driver driver) {
    this.env = env;
    this.policy = policy;
    this.driver = driver;
    timeoutNanos =
        TimeUnit.SECONDS.toNanos(env.conf().getTimeAsSeconds("spark.network.timeout", "120s"));
    ready.add(FALLBACK_STORAGE);
  }

  public static void install(SparkEnv env, ReadyExecutors.Driver driver) {
    new SparkInternals(env)
        .wrapReplicationPolicy(
            policy ->
                (BlockReplicationPolicy)
                    Proxy.newProxyInstance(
                        BlockReplicationPolicy.class.getClassLoader(),
                        new Class<?>[] {BlockReplicationPolicy.class},
                        new ReplicaPeers(env, policy, driver)));
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("prioritize")) {
      Seq<BlockManagerId> peers = (Seq<BlockManagerId>) arguments[PEERS_ARGUMENT];
      await(peers, (Integer) arguments[COPIES_ARGUMENT]);
      arguments[PEERS_ARGUMENT] = peers.filter(peer -> ready.contains(peer.executorId()));
    }
    try {
      return method.invoke(policy, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** Returns once enough peers are ready, or no more are likely to be. */
  private void await(Seq<BlockManagerId> peers, int copies) throws Exception {
    List<String> starting = new ArrayList<>();
    peers.foreach(peer -> starting.add(peer.executorId()));
    int count = starting.size();
    starting.removeIf(ready::contains);
    while (!starting.isEmpty()) {
      ready.addAll(ReadyExecutors.among(driver, starting));
      starting.removeIf(ready::contains);
      if (count - starting.size() >= copies || starting.stream().noneMatch(this::isWorthAwaiting)) {
        return;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private boolean isWorthAwaiting(String executor) {
    long now = System.nanoTime();
    return now - awaitedSince.computeIfAbsent(executor, key -> now) < timeoutNanos
        && env.blockManager().master().getExecutorEndpointRef(executor).isDefined();
  }
}
