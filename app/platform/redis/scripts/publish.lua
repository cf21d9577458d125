-- Publishes each message on its channel, in one call.
for _, message in ipairs(cmsgpack.unpack(ARGV[1])) do redis.call('PUBLISH', unpack(message)) end
