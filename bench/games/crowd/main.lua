-- A thousand running heroes, all in view.
function game.load()
    scene.spawn { mesh = { color = { 0.4, 0.5, 0.35 } }, transform = { position = vec3(0, -0.5, 0), scale = vec3(80, 1, 80) } }
    scene.spawn { camera = {}, transform = { position = vec3(0, 17, 29), rotation = vec3(-33, 0, 0) } }
    for i = 0, 999 do
        scene.spawn {
            transform = { position = vec3(i % 40 * 1.2 - 24, 0, i // 40 * 1.2 - 15) },
            model = { source = "art/hero.glb" },
            animator = { clip = "run", speed = 0.8 + i % 7 / 15 },
        }
    end
end
