package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Streams the body of a response, and takes it from the network only as fast as it is read. fabric8's own streams
 * buffer the whole body.
 */
final class HttpResponseStream extends InputStream {
    private final HttpResponse<AsyncBody> response;
    private final BlockingQueue<List<ByteBuffer>> arrived;
    private final Duration readTimeout;
    private final Deque<ByteBuffer> unread = new ArrayDeque<>();

    private HttpResponseStream(
            HttpResponse<AsyncBody> response, BlockingQueue<List<ByteBuffer>> arrived, Duration readTimeout) {
        this.response = response;
        this.arrived = arrived;
        this.readTimeout = readTimeout;
    }

    /**
     * Sends a GET, and returns once the headers have come.
     *
     * @param readTimeout how long the body may pause
     */
    static HttpResponseStream open(HttpClient client, URI uri, Duration headersTimeout, Duration readTimeout)
            throws IOException {
        var arrived = new LinkedBlockingQueue<List<ByteBuffer>>();
        var answer = client.consumeBytes(
                client.newHttpRequestBuilder()
                        .uri(uri)
                        .timeout(headersTimeout.toMillis(), TimeUnit.MILLISECONDS)
                        .build(),
                (buffers, _) -> arrived.add(buffers));
        try {
            HttpResponse<AsyncBody> response = answer.get();
            var _ = response.body().done().whenComplete((_, _) -> arrived.add(List.of()));
            return new HttpResponseStream(response, arrived, readTimeout);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException _) {
            var _ = answer.thenAccept(late -> late.body().cancel());
            throw interrupted();
        }
    }

    int code() {
        return response.code();
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (unread.isEmpty() || !unread.getFirst().hasRemaining()) {
            if (unread.poll() == null && !awaitMore()) {
                return -1;
            }
        }
        int count = Math.min(length, unread.getFirst().remaining());
        unread.getFirst().get(target, offset, count);
        return count;
    }

    @Override
    public void close() {
        response.body().cancel();
    }

    /** Returns false at the end of the body. */
    private boolean awaitMore() throws IOException {
        AsyncBody body = response.body();
        try {
            if (body.done().isDone() && arrived.isEmpty()) {
                body.done().get();
                return false;
            }
            body.consume();
            List<ByteBuffer> buffers = arrived.poll(readTimeout.toMillis(), TimeUnit.MILLISECONDS);
            if (buffers == null) {
                throw new HttpTimeoutException("The response has stopped");
            }
            unread.addAll(buffers);
            return true;
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException _) {
            throw interrupted();
        }
    }

    private static IOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }
}
