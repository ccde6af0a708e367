package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.util.concurrent.CompletableFuture;

/**
 * Puts a {@code Retry-After} header into the failure's status. The client's exceptions have no headers, and a server that
 * sheds load gives the delay nowhere else.
 */
final class RetryAfterInterceptor implements Interceptor {
    @Override
    public CompletableFuture<Boolean> afterFailure(BasicBuilder builder, HttpResponse<?> response, RequestTags tags) {
        int code = response.code();
        String seconds = String.valueOf(response.header("Retry-After"));
        if ((code != 429 && code != 503) || !seconds.matches("[0-9]{1,9}")) {
            return CompletableFuture.completedFuture(false);
        }
        if (response.body() instanceof AsyncBody body) {
            body.cancel();
        }
        return CompletableFuture.failedFuture(new KubernetesClientException(new StatusBuilder()
                .withCode(code)
                .withMessage(code == 429 ? "Too many requests" : "Service unavailable")
                .withNewDetails()
                .withRetryAfterSeconds(Integer.parseInt(seconds))
                .endDetails()
                .build()));
    }
}
