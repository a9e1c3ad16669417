# Three replicas behind nginx: docker compose -f deploy/compose.yaml up --build
name: givens

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # Above the 9.5 s that a replica's shutdown takes at most.
  stop_grace_period: 15s
  logging:
    driver: local

services:
  givens:
    <<: *confined
    build: ..
    image: givens:2.0.0
    pull_policy: build
    environment:
      # The memory limit holds three times this, 64 MiB, and for each CPU a child of 512 MiB that reads PDFs.
      GIVENS_MAX_HELD: 256MiB
      # Passed on only where they are set.
      GIVENS_TOKEN:
      GIVENS_CORS_ORIGINS:
    deploy:
      replicas: 3
      resources:
        limits: { cpus: "2", memory: 2G, pids: 512 }

  nginx:
    <<: *confined
    image: nginx:1.28-alpine
    user: "101:101"
    entrypoint: [nginx, -e, stderr, -g, "daemon off;"]
    depends_on:
      # nginx looks the replicas up as it starts, so it must start again when they are replaced.
      givens: { condition: service_healthy, restart: true }
    ports:
      - "${GIVENS_PUBLISH:-127.0.0.1:8080}:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    # Bodies wait here, in memory, so that no puzzle is written to a disk.
    tmpfs:
      - /tmp:size=768m,mode=1777
    deploy:
      resources:
        limits: { cpus: "1", memory: 1G, pids: 512 }
