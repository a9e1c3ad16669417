apiVersion: apps/v1
kind: Deployment
metadata:
  name: givens
  labels:
    app.kubernetes.io/name: givens
spec:
  # No `replicas`: the autoscaler owns that number, and each apply would reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: givens
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: givens
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The shutdown delay and timeout below, 1.5 s for last replies and log lines, and some slack.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # These would fill the environment with GIVENS_* variables that are not settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: givens
      containers:
        - name: givens
          image: givens
          ports:
            - name: http
              containerPort: 8080
          env:
            # Not optional: a misspelt secret must stop the pod, not open the service.
            # Remove this entry to serve without a token.
            - name: GIVENS_TOKEN
              valueFrom:
                secretKeyRef:
                  name: givens
                  key: token
            # The memory limit holds three times this, 64 MiB, and for each CPU a child of 512 MiB that
            # reads PDFs. On cgroup v2, one process that runs out gets the whole container killed.
            - name: GIVENS_MAX_HELD
              value: 256MiB
            # Time for every node to stop sending requests to this pod.
            - name: GIVENS_SHUTDOWN_DELAY
              value: "5"
            # Above GIVENS_TIMEOUT, so that a rollout cuts no job short.
            - name: GIVENS_SHUTDOWN_TIMEOUT
              value: "35"
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
            # The CPU limit also sets the number of threads.
            limits:
              cpu: "2"
              memory: 2Gi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
