-- Shows a panorama, and what it does to metal and plastic from smooth to rough.

local camera

function game.load()
  scene.environment = { panorama = game.file, sun_intensity = 0, haze = 0 }
  for column = 0, 4 do
    for metallic = 0, 1 do
      scene.spawn {
        transform = { position = vec3(1.2 * (column - 2), 1.2 * (metallic - 0.5), 0) },
        mesh = { shape = "sphere", metallic = metallic, roughness = column / 4, color = { 0.9, 0.9, 0.9 } },
      }
    end
  end
  camera = scene.spawn { transform = { position = vec3(0, 0, 4) }, camera = {} }
end

function game.update()
  local turn = game.frame / 400
  camera.transform.position = vec3(4 * math.sin(turn), 0, 4 * math.cos(turn))
  camera.transform:look_at(vec3(0, 0, 0))
end
