services:
  poolaris:
    build: .
    env_file: .env
    environment:
      # Overrides .env, whose path would be one on the host.
      POOLARIS_DATABASE: /data/poolaris.db
    volumes:
      - data:/data
    restart: unless-stopped
    # The bot gives the steps in flight 20 seconds to finish.
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
