# Add to .gitlab-ci.yml, and set the variable PITLOG_TARBALL to the URL of a pitlog tarball.
validate-games:
  image: buildpack-deps:bookworm-curl
  script:
    - mkdir .pitlog
    - curl --fail --silent --show-error --location "$PITLOG_TARBALL" | tar -xz -C .pitlog --strip-components=1
    - .pitlog/bin/pitlog validate --format junit games > pitlog.xml || .pitlog/bin/pitlog validate --format full games
  artifacts:
    when: always
    reports:
      junit: pitlog.xml
