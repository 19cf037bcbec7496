-- Three generations of cluster around one core switch, with their power, and a file server whose
-- disk they all mount as /scratch.
local uplink = param("uplink", "40Gbps")

local generations = {
    { id = "old", hosts = 48, core = 16, speed = "8Gf", bw = "10Gbps", lat = "9us", watts = "110:130:290" },
    { id = "mid", hosts = 32, core = 32, speed = "14Gf", bw = "100Gbps", lat = "1us", watts = "140:160:420" },
    { id = "new", hosts = 16, core = 128, speed = "22Gf", bw = "200Gbps", lat = "600ns", watts = "220:250:850" },
}

zone { id = "campus", routing = "Floyd", function()
    router { id = "core" }
    host { id = "server", speed = "8Gf", disks = {
        { id = "raid", read_bw = "4GBps", write_bw = "2GBps", props = { mount = "/scratch" } },
    } }
    connect { "server", "core", bandwidth = uplink, latency = "2us" }

    for _, kind in ipairs(generations) do
        cluster {
            id = kind.id, hosts = kind.hosts, core = kind.core, speed = kind.speed,
            bw = kind.bw, lat = kind.lat,
            props = { wattage_per_state = kind.watts, remote_disk = "/scratch:raid:server" },
        }
        connect { kind.id, "core", bandwidth = uplink, latency = "2us" }
    end
end }
