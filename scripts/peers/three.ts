/** The same garden in three.js: the same meshes, draws, camera, map size and light frustum. */
import * as THREE from 'three'
import { oncePer } from '../../core/base/cache.ts'
import { shadowMapsOf } from '../../core/forward/maps.ts'
import type { Geometry, MeshScene, Surface } from '../../core/scene/mesh-scene.ts'
import { theirs, type Contender } from './contender.ts'

function geometryOf({ mesh, first, count }: Geometry): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry().setIndex(
    new THREE.BufferAttribute(mesh.indices.slice(first, first + count), 1),
  )
  for (const name of ['position', 'color', 'uv']) {
    const attribute = mesh.attributes[name]
    if (attribute) geometry.setAttribute(name, new THREE.BufferAttribute(attribute.data, attribute.size))
  }
  geometry.computeVertexNormals()
  return geometry
}

/** Lambert is three's cheapest material that receives a shadow, so only the textured ground has it. */
function materialOf({ texture, doubleSided }: Surface): THREE.Material {
  const options = { vertexColors: true, side: doubleSided ? THREE.DoubleSide : THREE.FrontSide }
  if (!texture) return new THREE.MeshBasicMaterial(options)
  const [{ data, width, height }] = texture.levels()
  const map = Object.assign(new THREE.DataTexture(data, width, height), {
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  })
  return new THREE.MeshLambertMaterial({ ...options, map })
}

export function threeContender(garden: MeshScene, shadows: boolean): Contender {
  const { objects, camera, lights, quality, view } = garden
  const renderer = new THREE.WebGLRenderer()
  renderer.setSize(...view.screen, false)
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace
  renderer.setClearColor(new THREE.Color().setStyle(view.background, THREE.LinearSRGBColorSpace))
  renderer.shadowMap.enabled = shadows

  const scene = new THREE.Scene()
  const [geometries, materials] = [oncePer(geometryOf), oncePer(materialOf)]
  for (const { geometry, surface, worldFromObject, castsShadow, receivesShadow } of objects) {
    const mesh = Object.assign(new THREE.Mesh(geometries(geometry), materials(surface)), {
      castShadow: castsShadow,
      receiveShadow: receivesShadow,
    })
    mesh.applyMatrix4(new THREE.Matrix4().fromArray(worldFromObject))
    scene.add(mesh)
  }

  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, Math.PI * 0.55), { castShadow: shadows })
  sun.position.fromArray(lights[0].direction).negate()
  sun.shadow.mapSize.setScalar(quality.mapSize)
  // Our light's view is at the origin, and three's is a metre behind it, so the near and far planes shift by 1.
  const [{ clipFromView }] = shadowMapsOf(garden)[0].views
  const viewFromClip = new THREE.Matrix4().fromArray(clipFromView).invert()
  const [from, to] = [-1, 1].map((side) => new THREE.Vector3(side, side, side).applyMatrix4(viewFromClip))
  Object.assign(sun.shadow.camera, {
    left: from.x,
    right: to.x,
    top: from.y,
    bottom: to.y,
    near: 1 - from.z,
    far: 1 - to.z,
  })
  scene.add(sun, new THREE.AmbientLight(0xffffff, Math.PI * 0.5))

  const eye = new THREE.OrthographicCamera()
  eye.applyMatrix4(new THREE.Matrix4().fromArray(camera.viewFromWorld).invert())
  // Our clip space has y down.
  eye.projectionMatrix.fromArray(camera.clipFromView).premultiply(new THREE.Matrix4().makeScale(1, -1, 1))
  return theirs(renderer.getContext() as WebGL2RenderingContext, () => renderer.render(scene, eye))
}
